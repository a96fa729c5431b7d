import clsx from "clsx";
import { LogIn, LogOut } from "lucide-react";
import { type CSSProperties, useMemo } from "react";
import { EventsControl } from "#components/events/events-control.tsx";
import { Card } from "#components/ui/card.tsx";
import type { EventLine } from "#lib/schema/given-events.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { comingsAndGoings, cueOf } from "#lib/story/conversation/cues.ts";
import { type Presence, presenceIn } from "#lib/story/conversation/presence.ts";
import type { Turn } from "#lib/text/turns.ts";
import { countOf } from "#lib/text/wording.ts";
import { itemOptions } from "#lib/trace/candidates.ts";
import { PaneList } from "../list/pane-list.tsx";
import { PartRow, type Selection } from "../list/part-row.tsx";
import { NO_COLOURS } from "../palette.ts";
import { Passage } from "../text/passage.tsx";
import { HATCHED } from "./lane-views.tsx";
import { Choices, Details } from "./story-drawers.tsx";

const LANES =
  "grid shrink-0 auto-cols-[0.875rem] grid-flow-col gap-x-0.5 pr-3 sm:auto-cols-[1.25rem]";
const THERE = "bg-accent/30";

export interface ConversationPaneProps {
  record: CheckedRecord;
  turns: Turn[];
  showsLanes?: boolean;
  isStored: boolean;
  selection?: Selection;
}

function LaneHeads({ lanes, question }: { lanes: Presence[]; question: string }) {
  return (
    <div className="sticky top-0 z-10 flex items-end gap-x-1 border-b bg-card pl-4 text-muted text-xs">
      <p className="grow pb-1">Who hears each turn</p>
      <div aria-hidden className={LANES}>
        {lanes.map(({ person }) => (
          <span
            key={person}
            style={{ writingMode: "vertical-rl" } satisfies CSSProperties}
            className={clsx(
              "max-h-16 rotate-180 self-end justify-self-center truncate pt-1 leading-none",
              question.includes(person) && "font-semibold text-ink",
            )}
          >
            {person}
          </span>
        ))}
      </div>
    </div>
  );
}

function LaneCells({ lanes, turn, speaker }: { lanes: Presence[]; turn: number; speaker: string }) {
  const hearers = lanes.filter(({ hears }) => hears[turn]).map(({ person }) => person);
  return (
    <div role="img" aria-label={`Heard by ${hearers.join(", ") || "nobody"}`} className={LANES}>
      {lanes.map(({ person, hears }) => (
        <div
          key={person}
          title={`${person}: ${hears[turn] ? "there" : "away"}`}
          className={clsx("flex justify-center pt-2.5", hears[turn] ? THERE : `bg-line ${HATCHED}`)}
        >
          {person === speaker && <span className="size-1.5 rounded-full bg-ink" />}
        </div>
      ))}
    </div>
  );
}

function Cue({ line, turns }: { line: EventLine; turns: Turn[] }) {
  const cue = cueOf(turns, line);
  const Icon = line.kind === "enter" ? LogIn : LogOut;
  return (
    <p className="wrap-anywhere mt-1 flex gap-1.5 rounded-md bg-sunken px-2 py-1 font-sans text-muted text-xs">
      <Icon aria-hidden className="mt-px size-3.5 shrink-0" />
      <span>
        <strong className="font-semibold text-ink">
          {line.names[0]} {line.kind === "enter" ? "joins here" : "leaves after this"}.
        </strong>{" "}
        {cue === null ? "No words mark it." : `Cue: “${cue}”`}
      </span>
    </p>
  );
}

export function ConversationPane(props: ConversationPaneProps) {
  const { record, turns, showsLanes = true, isStored, selection } = props;
  const given = record.events?.lines;
  const lines = useMemo(
    () => (showsLanes ? (given ?? comingsAndGoings(turns)) : []),
    [showsLanes, given, turns],
  );
  const lanes = useMemo(() => presenceIn(turns, lines), [turns, lines]);
  const choices = itemOptions(record);
  const aside = (
    <div className="flex items-center gap-2">
      {countOf(turns.length, "turn")}
      {showsLanes && <EventsControl record={record} isStored={isStored} isConversation />}
    </div>
  );

  return (
    <Card title="Conversation" aside={aside}>
      <PaneList
        label="Turns"
        part="sentence"
        rows={turns}
        selection={selection}
        className="max-lg:max-h-[55dvh]"
        header={showsLanes && <LaneHeads lanes={lanes} question={record.question} />}
        renderRow={({ speaker, text }, index) => (
          <div className="flex gap-x-1">
            <PartRow
              name={`Turn ${index + 1}`}
              index={index}
              marker={index + 1}
              selection={selection}
              className="ml-1 min-w-0 flex-1 gap-2.5 py-1 pr-2"
            >
              <div className="min-w-0 grow">
                <p>
                  <strong className="font-semibold">{speaker}</strong>
                  <Passage text={text.slice(speaker.length)} palette={NO_COLOURS} />
                </p>
                {[...lines.entries()].map(
                  ([at, line]) =>
                    line.sentence === index && <Cue key={at} line={line} turns={turns} />,
                )}
              </div>
            </PartRow>
            {showsLanes && <LaneCells lanes={lanes} turn={index} speaker={speaker} />}
          </div>
        )}
      />
      {showsLanes && (
        <p className="flex shrink-0 items-center gap-1.5 border-t px-4 py-2 text-muted text-xs">
          <span aria-hidden className={clsx("size-3.5", THERE)} /> there
          <span aria-hidden className={clsx("ml-2 size-3.5 bg-line", HATCHED)} /> away
          <span aria-hidden className="ml-2 size-1.5 rounded-full bg-ink" /> speaks
        </p>
      )}
      {choices && <Choices choices={choices} palette={NO_COLOURS} />}
      <Details record={record} palette={NO_COLOURS} />
    </Card>
  );
}
