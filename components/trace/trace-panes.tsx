"use client";

import clsx from "clsx";
import { Scissors } from "lucide-react";
import { Tabs } from "radix-ui";
import { useState } from "react";
import { Card } from "#components/ui/card.tsx";
import type { Call } from "#lib/schema/call.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { PromptView, RawView } from "./call-views.tsx";
import { usePalette } from "./palette.ts";
import { RulesPane } from "./rules-pane.tsx";
import { type StepSelection, StepsView } from "./steps-view.tsx";
import { StoryPane } from "./story-pane.tsx";

const TAB_TITLES = { steps: "Steps", raw: "Raw", prompt: "Prompt" };
export type ReasoningTab = keyof typeof TAB_TITLES;

export function toReasoningTab(name: string | null): ReasoningTab {
  return name === "raw" || name === "prompt" ? name : "steps";
}

interface TracePanesProps {
  record: CheckedRecord;
  calls: Call[];
  /** The output is still being written. */
  streaming?: boolean;
  /** Without these two, the panes keep the tab themselves. */
  tab?: ReasoningTab;
  onTabChange?: (tab: ReasoningTab) => void;
  selection?: StepSelection;
}

function TabList() {
  return (
    <Tabs.List aria-label="View of the output" className="-mr-2 flex gap-0.5">
      {Object.entries(TAB_TITLES).map(([name, title]) => (
        <Tabs.Trigger
          key={name}
          value={name}
          className="h-7 pointer-coarse:h-9 rounded-md px-2.5 font-medium hover:text-ink aria-selected:bg-sunken aria-selected:text-ink"
        >
          {title}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
  );
}

/** Story, rules and reasoning: side by side in a parent of fixed height, stacked when narrow. */
export function TracePanes({
  record,
  calls,
  streaming = false,
  tab,
  onTabChange,
  selection,
}: TracePanesProps) {
  const palette = usePalette(record);
  const [ownTab, setOwnTab] = useState<ReasoningTab>("steps");
  const hasRules = record.rules.length > 0;
  const panel = "flex min-h-0 flex-auto flex-col";

  return (
    <div
      className={clsx(
        "grid shrink-0 grid-cols-1 gap-3 lg:min-h-0 lg:flex-1 lg:grid-rows-1",
        hasRules ? "lg:grid-cols-[6fr_5fr_6fr]" : "lg:grid-cols-2",
      )}
    >
      <StoryPane record={record} palette={palette} />
      {hasRules && <RulesPane rules={record.rules} palette={palette} />}
      <Tabs.Root
        value={tab ?? ownTab}
        onValueChange={(name) => (onTabChange ?? setOwnTab)(toReasoningTab(name))}
        className="grid min-h-0 min-w-0 grid-rows-1"
      >
        <Card title="Reasoning" aside={<TabList />}>
          <Tabs.Content value="steps" tabIndex={-1} className={panel}>
            <StepsView
              record={record}
              palette={palette}
              streaming={streaming}
              selection={selection}
            />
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
  );
}
