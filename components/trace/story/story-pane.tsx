"use client";

import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import { useMemo, useState } from "react";
import { useWidth } from "#components/charts/use-width.ts";
import { EventsControl } from "#components/events/events-control.tsx";
import { Card } from "#components/ui/card.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import { TASK_COLUMN } from "#lib/schema/item.ts";
import type { Abstention, CheckedRecord } from "#lib/schema/record.ts";
import type { Chain } from "#lib/story/question.ts";
import { conversationTurns } from "#lib/text/turns.ts";
import { countOf } from "#lib/text/wording.ts";
import { itemOptions } from "#lib/trace/candidates.ts";
import { isWholePrompt } from "#lib/trace/item-keys.ts";
import { type LaneRequest, NO_FOCUS } from "../focus.ts";
import { PaneList } from "../list/pane-list.tsx";
import { PartRow, type Selection } from "../list/part-row.tsx";
import type { Palette } from "../palette.ts";
import { useRevealed } from "../revealed.ts";
import { Passage } from "../text/passage.tsx";
import { sentencesOf, useAnalysis } from "../use-reading.ts";
import { type ConventionActions, ConventionControl } from "./convention-control.tsx";
import { LaneControls } from "./lane-controls.tsx";
import { LaneCells, LaneHeads, LaneTable, laneWidthIn } from "./lane-views.tsx";
import { describeChain, lanesOf } from "./lanes.ts";
import { ShortcutAnswers } from "./shortcut-answers.tsx";
import { Choices, Details } from "./story-drawers.tsx";

/** A longer story needs the room that open or pinned drawers would take. */
const SHORT_STORY = 10;
const DIMMED = "text-muted text-sm [&_.mention]:text-muted [&_.mention]:bg-sunken!";
const NOTHING_FOUND = { world: null, question: null, abstention: null };

interface StoryPaneProps {
  record: CheckedRecord;
  palette: Palette;
  showsChecks?: boolean;
  /** Without lanes the pane shows nothing that the engine found. */
  showsLanes?: boolean;
  selection?: Selection;
  /** Without these two, the pane keeps the lanes itself. */
  lanes?: LaneRequest;
  onLanes?: (lanes: LaneRequest) => void;
  conventions?: ConventionActions;
}

const ConversationPane = deferred(
  async () => (await import("./conversation-pane.tsx")).ConversationPane,
);

function isStored({ conventions }: StoryPaneProps): boolean {
  return conventions?.dataset !== undefined;
}

function AbstentionNote({ abstention, isRead }: { abstention: Abstention; isRead: boolean }) {
  const { sentence, text, reason } = abstention;
  const stop = sentence === null ? "" : `: the engine stopped at sentence ${sentence + 1}`;
  return (
    <div className="wrap-anywhere mx-3 mb-2 flex shrink-0 gap-2 rounded-lg bg-sunken px-2.5 py-2 text-muted text-xs">
      <TriangleAlert aria-hidden className="mt-px size-3.5 shrink-0 text-warn" />
      <p className="line-clamp-4" title={text ?? undefined}>
        <strong className="font-semibold text-ink">
          {isRead ? "No answer was derived" : `No belief lanes${stop}`}.
        </strong>{" "}
        {reason}
      </p>
    </div>
  );
}

function SentencesPane(props: StoryPaneProps) {
  const { record, palette, showsChecks = true, selection, conventions } = props;
  // A position in a game has no events for the engine to follow.
  const isMove = TASK_COLUMN in record.metadata;
  const showsLanes = props.showsLanes !== false && !isMove;
  const [ownRequest, setOwnRequest] = useState(NO_FOCUS.lanes);
  const { lanes: request = ownRequest, onLanes = setOwnRequest } = props;
  const sentences = sentencesOf(record.story);
  const analysis = useAnalysis(record);
  const { world, question, abstention } = showsLanes ? analysis : NOTHING_FOUND;
  const view = useMemo(
    () => world && lanesOf(world, question, request),
    [world, question, request],
  );
  const [ruler, width] = useWidth();
  const laneWidth = laneWidthIn(width, view?.lanes.length ?? 1);
  const isStaged = useRevealed() !== null;
  const isShort = sentences.length <= SHORT_STORY;
  const choices = itemOptions(record);
  // Where the story numbers its own lines, ours would contradict the ones that the model cites.
  const numbersItself = sentences.some(({ marker }) => marker !== null);

  function removeLane(chain: Chain): void {
    const chains = request.chains.filter((other) => describeChain(other) !== describeChain(chain));
    onLanes({ ...request, chains });
  }

  // They would give the answer away, and an audience cannot open them.
  const drawers = !isStaged && (
    <>
      {choices && <Choices choices={choices} palette={palette} />}
      <Details record={record} palette={palette} />
    </>
  );
  const aside = (
    <div className="flex flex-wrap items-center gap-x-2">
      <span className={clsx(world && "max-2xl:hidden")}>
        {countOf(sentences.length, "sentence")}
      </span>
      {showsLanes && !isWholePrompt(record) && (
        <EventsControl record={record} isStored={isStored(props)} />
      )}
      {world && <ConventionControl convention={world.convention} actions={conventions} />}
    </div>
  );

  return (
    <Card title={isMove ? "Position" : "Story"} aside={aside}>
      <div ref={ruler} />
      {abstention && !isWholePrompt(record) && (
        <AbstentionNote abstention={abstention} isRead={world !== null} />
      )}
      <PaneList
        label="Sentences"
        part="sentence"
        rows={sentences}
        selection={selection}
        className="grow-0 max-lg:max-h-[55dvh]"
        header={view && <LaneHeads view={view} laneWidth={laneWidth} onRemove={removeLane} />}
        renderRow={({ text, marker }, index) => (
          <div className={clsx("flex gap-x-1", laneWidth === null && "flex-col")}>
            <PartRow
              name={`Sentence ${index + 1}`}
              index={index}
              marker={numbersItself ? marker : index + 1}
              selection={selection}
              className={clsx("ml-1 min-w-0 flex-1 gap-2.5 pr-2", isShort ? "py-2" : "py-1")}
            >
              <p className={clsx("min-w-0", view?.bears[index] === false && DIMMED)}>
                <Passage text={text} palette={palette} />
                {abstention?.sentence === index && (
                  <span className="ml-2 whitespace-nowrap rounded bg-warn-soft px-1.5 py-0.5 font-medium font-sans text-warn text-xs">
                    The engine stopped here
                  </span>
                )}
              </p>
            </PartRow>
            {view && (
              <LaneCells view={view} laneWidth={laneWidth} sentence={index} palette={palette} />
            )}
          </div>
        )}
        footer={
          <>
            {view && <LaneTable view={view} />}
            {!isShort && <div className="mt-2 -mb-2">{drawers}</div>}
          </>
        }
      />
      {view && world && !isStaged && (
        <LaneControls
          view={view}
          people={world.cast.people}
          request={request}
          onRequest={onLanes}
        />
      )}
      {showsChecks && !isStaged && (
        <ShortcutAnswers record={record} palette={palette} isOpenAtFirst={isShort} />
      )}
      {isShort && <div className="mt-auto shrink-0">{drawers}</div>}
    </Card>
  );
}

export function StoryPane(props: StoryPaneProps) {
  const { story } = props.record;
  const turns = useMemo(() => conversationTurns(story), [story]);
  if (!turns) return <SentencesPane {...props} />;
  return <ConversationPane {...props} turns={turns} isStored={isStored(props)} />;
}
