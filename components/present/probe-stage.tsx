import { ReasoningSection } from "#components/probes/reasoning-section.tsx";
import { TwinsSection } from "#components/probes/twins-section.tsx";
import type { TraceRecord } from "#lib/schema/trace.ts";

/** A trace's probes as they stand. No model is asked from a stage. */
export function ProbeStage({ trace, probe }: { trace: TraceRecord; probe: string | null }) {
  const props = { trace, prober: null };
  return (
    <div className="flex shrink-0 flex-col gap-3">
      {probe === "reasoning" && <ReasoningSection {...props} />}
      {probe === "twins" && <TwinsSection {...props} isStaged />}
    </div>
  );
}
