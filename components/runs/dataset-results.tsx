import { useRef } from "react";
import { GivenNotice } from "#components/events/given-notice.tsx";
import { useParam } from "#components/providers/navigation.tsx";
import { GrpoCard } from "#components/published/grpo-card.tsx";
import { CheckerNoticeOfRuns } from "#components/training/checker-notice.tsx";
import type { RunGroup } from "#lib/query/run-groups.ts";
import { METADATA_PREFIX } from "#lib/query/traces/filter.ts";
import { TASK_COLUMN } from "#lib/schema/item.ts";
import type { Run } from "#lib/schema/run.ts";
import { tracesOfRun } from "./addresses.ts";
import { AccuracyCard } from "./cards/accuracy-card.tsx";
import { FakingCard } from "./cards/faking-card.tsx";
import { contradictedIn, GoldCard, GoldNotice } from "./cards/gold-card.tsx";
import { ProbeCards } from "./cards/probe-cards.tsx";
import { ShortcutsCard } from "./cards/shortcuts-card.tsx";
import { SliceCard } from "./cards/slice-card.tsx";
import { TrackingCharts } from "./cards/tracking-charts.tsx";
import { hasShortcuts, hasVerdicts, isMostlyJudged, isMostlyRead } from "./check-rates.ts";
import { TickedBar } from "./compare-button.tsx";
import { useFailingShortcut } from "./failing-shortcut.tsx";
import { RunDetails } from "./run-details.tsx";
import { runLooks } from "./run-looks.ts";
import { formatOrder, parseOrder, sortRuns } from "./table/run-order.ts";
import { RunsTable } from "./table/runs-table.tsx";
import { Terms } from "./terms.tsx";

const CARDS = "flex flex-wrap gap-3.5 *:grow *:basis-[36rem]";

/** Why there is no genuine share to show, or `null` if there is one. */
function whyUnjudged(runs: Run[]): string | null {
  const checks = runs.filter((run) => run.summary.traces > 0).map((run) => run.summary.checks);
  if (checks.length === 0) return null;
  if (checks.every((found) => found === null)) {
    return "The checker has not been over these runs yet, so there is only accuracy for now.";
  }
  if (checks.every((found) => !found?.coverage.derived.n)) {
    return "These questions ask for facts, not beliefs, so there is no tracking to judge.";
  }
  if (!runs.some(isMostlyRead)) {
    return "The belief engine could not read most of these stories or questions, so tracking is not charted. Open a trace to see what stopped it, or to give its story events. You can still read and label them.";
  }
  if (!runs.some(isMostlyJudged)) {
    return "Most of these traces hold no reasoning, or none that the checker could read, so tracking is not charted. A strategy that asks for reasoning gives it more to judge.";
  }
  return null;
}

/** The charts and the table for the runs of one dataset, all in the table's order. */
export function DatasetResults({ dataset, runs }: RunGroup) {
  const [sort, setSort] = useParam("sort");
  const [detailsId, setDetailsId] = useParam("details");
  const hard = useFailingShortcut(runs);
  const shortcuts = useRef<HTMLDivElement>(null);
  // A game's accuracy would blend its players' moves, so its own scores lead.
  const isGame = runs.some(({ summary }) =>
    summary.slices.some(({ key }) => key === METADATA_PREFIX + TASK_COLUMN),
  );
  const isChecked = !isGame && runs.some(hasVerdicts);
  const order = parseOrder(sort, isChecked ? "belief" : "accuracy");
  const sorted = sortRuns(runs, order, hard.scope);
  const charted = sorted.filter(isMostlyRead);
  const explained = sorted.filter(hasShortcuts);
  const graded = sorted.filter((run) => run.summary.accuracy.value !== null);
  const detailed = runs.find((run) => run.id === detailsId);
  const reason = whyUnjudged(runs);
  const subject = dataset.name;
  const looks = runLooks(runs);

  const accuracyCards = graded.length > 0 && !isGame && (
    <div className={CARDS}>
      <AccuracyCard subject={subject} runs={graded} />
      <SliceCard subject={subject} runs={graded} looks={looks} />
    </div>
  );

  return (
    <>
      <CheckerNoticeOfRuns runs={runs} />
      <GivenNotice
        counts={runs.flatMap((run) => run.summary.checks?.coverage.given ?? [])}
        noun="trace"
        hrefOf={(facets) => tracesOfRun("", { ...facets, run: runs.map(({ id }) => id) })}
      />
      {isGame && <ProbeCards runs={sorted} subject={subject} />}
      {reason && !isGame && <p className="rounded-lg bg-sunken px-4 py-2">{reason}</p>}
      <FakingCard runs={explained} onSeeAll={() => shortcuts.current?.scrollIntoView()} />
      {charted.length > 0 ? (
        <TrackingCharts subject={subject} runs={charted} looks={looks} hard={hard.scope} />
      ) : (
        <>
          <GoldNotice runs={runs} />
          {accuracyCards}
        </>
      )}
      <GrpoCard runs={runs} />
      <RunsTable
        subject={subject}
        runs={sorted}
        hard={isChecked ? hard : null}
        order={order}
        onSort={(next) => setSort(formatOrder(next))}
        onDetails={setDetailsId}
      />
      <Terms hard={isChecked ? hard.scope : null} />
      {explained.length > 0 && (
        <div ref={shortcuts} className="scroll-mt-4">
          <ShortcutsCard subject={subject} runs={explained} />
        </div>
      )}
      {!isGame && <ProbeCards runs={sorted} subject={subject} />}
      {charted.length > 0 && accuracyCards}
      {runs.some(contradictedIn) && <GoldCard subject={subject} runs={graded} />}
      <TickedBar runs={runs} />
      {detailed && <RunDetails run={detailed} onClose={() => setDetailsId(null)} />}
    </>
  );
}
