"use client";

import clsx from "clsx";
import { Scissors } from "lucide-react";
import { Tabs } from "radix-ui";
import { useMemo, useState } from "react";
import type { PartFlag } from "#components/labels/marks.ts";
import { Card } from "#components/ui/card.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import type { Call } from "#lib/schema/call.ts";
import type { Mark } from "#lib/schema/label.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import {
  type Choice,
  type Focus,
  NO_FOCUS,
  type Part,
  TAB_TITLES,
  toReasoningTab,
  withChoiceToggled,
} from "./focus.ts";
import type { Selection } from "./list/part-row.tsx";
import { usePalette } from "./palette.ts";
import { NO_PARTNERS, partnersOf } from "./partners.ts";
import { PromptView, RawView } from "./reasoning/call-views.tsx";
import { RulesPane } from "./reasoning/rules-pane.tsx";
import { StepsView } from "./reasoning/steps-view.tsx";
import type { ConventionActions } from "./story/convention-control.tsx";
import { PromptPane } from "./story/prompt-pane.tsx";
import { StoryPane } from "./story/story-pane.tsx";
import { MarkedWords } from "./text/output-text.tsx";
import { useIsPrompt, useParts } from "./use-reading.ts";

const STORY_ON_TOP =
  "md:max-lg:portrait:min-h-0 md:max-lg:portrait:flex-1 md:max-lg:portrait:grid-rows-2";
const RULES_BESIDE_STEPS =
  "md:max-lg:portrait:grid-cols-[2fr_3fr] md:max-lg:portrait:*:first:col-span-2";

const PosteriorView = deferred(
  async () => (await import("./reasoning/posterior-view.tsx")).PosteriorView,
);

interface TracePanesProps {
  record: CheckedRecord;
  calls: Call[];
  /** The output is still being written. */
  streaming?: boolean;
  showsChecks?: boolean;
  showsLanes?: boolean;
  showsPrompt?: boolean;
  /** On an upright tablet, shares the parent's height between the story and what is under it. */
  fitsTablet?: boolean;
  /** Without these two, the panes keep the focus themselves. */
  focus?: Focus;
  onFocus?: (focus: Focus) => void;
  /** Takes the place of choosing a step or a rule. */
  onPick?: (choice: Choice) => void;
  flags?: PartFlag[];
  /** Those of them that are on words are underlined. */
  marks?: Mark[];
  conventions?: ConventionActions;
}

function TabList({ showsPrompt }: { showsPrompt: boolean }) {
  const tabs = Object.entries(TAB_TITLES).filter(([name]) => showsPrompt || name !== "prompt");
  return (
    <Tabs.List aria-label="View of the output" className="-mr-2 flex gap-0.5">
      {tabs.map(([name, title]) => (
        <Tabs.Trigger
          key={name}
          value={name}
          className="h-7 pointer-coarse:h-11 rounded-md px-2.5 font-medium hover:text-ink aria-selected:bg-sunken aria-selected:text-ink"
        >
          {title}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
  );
}

/** Story, rules and reasoning: side by side in a parent of fixed height, stacked when narrow. */
export function TracePanes(props: TracePanesProps) {
  const { record, calls, streaming = false, showsChecks = true, flags, conventions } = props;
  const { showsLanes, showsPrompt = true, marks, onPick } = props;
  const words = useMemo(() => marks?.filter(({ kind }) => kind === "span") ?? [], [marks]);
  const [ownFocus, setOwnFocus] = useState(NO_FOCUS);
  const { focus = ownFocus, onFocus = setOwnFocus } = props;
  const palette = usePalette(record);
  const parts = useParts(record);
  const isPrompt = useIsPrompt(record);
  const outputs = useMemo(() => calls.map(({ output }) => output), [calls]);
  const { part, index } = focus.choice ?? {};
  const partners = useMemo(
    () => (part && index !== undefined ? partnersOf({ part, index }, parts) : NO_PARTNERS),
    [part, index, parts],
  );

  function selectionIn(pane: Part): Selection {
    const toggle = (choice: Choice) => onFocus(withChoiceToggled(focus, choice));
    const choose = pane === "sentence" ? toggle : (onPick ?? toggle);
    return {
      chosen: part === pane ? (index ?? null) : null,
      lit: partners[pane],
      onChoose: (row) => choose({ part: pane, index: row }),
    };
  }

  const hasRules = record.rules.length > 0;
  const panel = "flex min-h-0 flex-auto flex-col";

  return (
    <MarkedWords value={words}>
      <div
        className={clsx(
          "grid shrink-0 grid-cols-1 gap-3 lg:min-h-0 lg:flex-1 lg:grid-rows-1",
          hasRules ? "lg:grid-cols-[9fr_5fr_7fr]" : "lg:grid-cols-[8fr_7fr]",
          props.fitsTablet && STORY_ON_TOP,
          props.fitsTablet && hasRules && RULES_BESIDE_STEPS,
        )}
      >
        {isPrompt ? (
          <PromptPane record={record} />
        ) : (
          <StoryPane
            record={record}
            palette={palette}
            showsChecks={showsChecks}
            showsLanes={showsLanes}
            selection={selectionIn("sentence")}
            lanes={focus.lanes}
            onLanes={(lanes) => onFocus({ ...focus, lanes })}
            conventions={conventions}
          />
        )}
        {hasRules && (
          <RulesPane
            outputs={outputs}
            record={record}
            showsChecks={showsChecks}
            palette={palette}
            selection={selectionIn("rule")}
            flags={flags}
          />
        )}
        <Tabs.Root
          value={focus.tab}
          onValueChange={(name) => onFocus({ ...focus, tab: toReasoningTab(name) })}
          className="grid min-h-0 min-w-0 grid-rows-1"
        >
          <Card title="Reasoning" aside={<TabList showsPrompt={showsPrompt} />}>
            <Tabs.Content value="steps" tabIndex={-1} className={panel}>
              {record.posterior ? (
                <PosteriorView
                  story={record.story}
                  posterior={record.posterior}
                  palette={palette}
                  selection={selectionIn("sentence")}
                />
              ) : (
                <StepsView
                  record={record}
                  palette={palette}
                  streaming={streaming}
                  showsChecks={showsChecks}
                  selection={selectionIn("step")}
                  outputs={outputs}
                  flags={flags}
                />
              )}
            </Tabs.Content>
            <Tabs.Content value="raw" tabIndex={-1} className={panel}>
              <RawView calls={calls} streaming={streaming} />
            </Tabs.Content>
            <Tabs.Content value="prompt" tabIndex={-1} className={panel}>
              <PromptView calls={calls} />
            </Tabs.Content>
            {calls.some(({ finishReason }) => finishReason === "length") && (
              <p className="flex shrink-0 items-center gap-2 rounded-b-xl border-t bg-warn-soft px-4 py-2 text-warn text-xs">
                <Scissors aria-hidden className="size-3.5 shrink-0" />
                Cut off: the model reached its token limit before it had finished.
              </p>
            )}
          </Card>
        </Tabs.Root>
      </div>
    </MarkedWords>
  );
}
