import { useParam } from "#components/providers/navigation.tsx";
import type { Run } from "#lib/schema/run.ts";
import { BELIEF_QUESTIONS, isMostlyJudged, type Scope } from "../check-rates.ts";
import type { RunLooks } from "../run-looks.ts";
import { isToldBySize, sizesIn } from "../run-sizes.ts";
import { useTicked } from "../use-ticked.tsx";
import { DepthCard } from "./depth-card.tsx";
import { GoldNotice } from "./gold-card.tsx";
import { BeliefAccuracyCard, SizeCard, TrackingCard } from "./tracking-cards.tsx";

interface TrackingChartsProps {
  subject: string;
  /** Only runs whose stories the engine mostly read. */
  runs: Run[];
  looks: RunLooks;
  hard: Scope;
}

/** What the checker finds, at a glance. */
export function TrackingCharts({ subject, runs, looks, hard }: TrackingChartsProps) {
  const [charted, setCharted] = useParam("questions");
  const { ticked } = useTicked(runs);
  const isHard = charted === "fails";
  const allLines = looks.lines
    .map((line) => ({ ...line, runs: line.runs.filter((run) => runs.includes(run)) }))
    .filter((line) => line.runs.length > 0);
  const lines = sizesIn(allLines).length > 1 ? allLines : [];
  const shared = { subject, scope: isHard ? hard : BELIEF_QUESTIONS, lines };
  const hasSizes = isToldBySize(lines);
  const hasGenuine = runs.some(isMostlyJudged);
  const hasDepths = runs.some((run) => (run.summary.checks?.byOrder.length ?? 0) > 1);

  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        {(hasGenuine || hasSizes) && (
          <label className="flex items-center gap-2 text-[13px] text-muted">
            <input
              type="checkbox"
              checked={isHard}
              onChange={() => setCharted(isHard ? null : "fails")}
              className="size-4 shrink-0 accent-accent"
            />
            Chart only the {hard.title}
          </label>
        )}
        <GoldNotice runs={runs} />
      </div>
      <div className="flex flex-wrap gap-3.5 *:grow *:basis-96">
        {hasGenuine && <TrackingCard {...shared} runs={runs} looks={looks} />}
        {hasSizes && <SizeCard {...shared} />}
        {hasGenuine && !hasSizes && !hasDepths && <BeliefAccuracyCard {...shared} runs={runs} />}
        {(hasDepths || !hasGenuine) && (
          <DepthCard subject={subject} runs={runs} ticked={ticked} looks={looks} />
        )}
      </div>
    </>
  );
}
