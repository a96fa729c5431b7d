import { Tabs } from "radix-ui";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { EditSection } from "./edit-section.tsx";
import { ModelLine } from "./model-line.tsx";
import type { Probing } from "./probe-button.tsx";
import type { ProbeSection } from "./probe-section.ts";
import { ReasoningSection } from "./reasoning-section.tsx";
import { TwinsSection } from "./twins-section.tsx";
import { useProbeModel } from "./use-probe-model.ts";

const SECTIONS: [ProbeSection, ...ProbeSection[]] = [
  { name: "twins", title: "Twins", Section: TwinsSection },
  { name: "edit", title: "Edit the story", Section: EditSection },
  { name: "reasoning", title: "Change the reasoning", Section: ReasoningSection },
];

/** Takes the place of a trace's panes: controlled changes to it, and what the model then says. */
export function ProbeView({ trace, probe, onProbe }: Probing & { trace: TraceRecord }) {
  const state = useProbeModel(trace.run.id);
  const { name, Section } = SECTIONS.find((section) => section.name === probe) ?? SECTIONS[0];

  return (
    <Tabs.Root value={name} onValueChange={onProbe} className="flex shrink-0 grow flex-col gap-3">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <Tabs.List aria-label="Probes" className="flex flex-wrap gap-1 rounded-lg bg-sunken p-0.5">
          {SECTIONS.map((section) => (
            <Tabs.Trigger
              key={section.name}
              value={section.name}
              className="h-7 rounded-md border border-transparent px-3 text-muted pointer-coarse:h-9 hover:text-ink aria-selected:border-line aria-selected:bg-card aria-selected:text-ink"
            >
              {section.title}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <ModelLine run={trace.run} state={state} />
      </div>
      <Tabs.Content value={name} tabIndex={-1} className="flex grow flex-col gap-3">
        <Section trace={trace} prober={state.prober} />
      </Tabs.Content>
    </Tabs.Root>
  );
}
