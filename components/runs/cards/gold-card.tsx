import { ChartCard } from "#components/charts/chart-card.tsx";
import { tableRows } from "#components/charts/chart-csv.ts";
import { ACCURACY, type RateSeries, type RateTable } from "#components/charts/chart-data.ts";
import { RateGrid } from "#components/charts/rate-grid.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { Run } from "#lib/schema/run.ts";
import { countOf } from "#lib/text/wording.ts";
import { tracesOfRun } from "../addresses.ts";
import { pointOf } from "../check-rates.ts";
import { labelOf } from "../run-rates.ts";

const HAS_BOTH = { gold: ["confirmed", "contradicted"] };

export function contradictedIn(run: Run): number {
  return run.summary.checks?.gold.contradicted ?? 0;
}

export function GoldNotice({ runs }: { runs: Run[] }) {
  const [most] = runs.toSorted((a, b) => contradictedIn(b) - contradictedIn(a));
  if (!most || contradictedIn(most) === 0) return null;
  const varies = runs.some((run) => contradictedIn(run) !== contradictedIn(most));
  return (
    <Notice>
      The belief engine contradicts the published answer in {varies && "up to "}
      <Link href={tracesOfRun(most.id, { gold: ["contradicted"] })} className={LINK_CLASS}>
        {countOf(contradictedIn(most), "trace")}
      </Link>{" "}
      of a run. Accuracy under both is below.
    </Notice>
  );
}

function goldSeries(run: Run): RateSeries {
  const gold = run.summary.checks?.gold;
  const points = [
    pointOf(run, "by the published answers", gold?.published, ACCURACY, HAS_BOTH),
    pointOf(run, "by the derived answers", gold?.derived, ACCURACY, HAS_BOTH),
  ];
  return { id: run.id, label: labelOf(run), look: "plain", points };
}

export function GoldCard({ runs, subject }: { runs: Run[]; subject: string }) {
  const table: RateTable = {
    valueTitle: "Accuracy",
    axisTitle: "Graded against",
    columns: ["Published answers", "Derived answers"],
    series: runs.map(goldSeries),
  };
  return (
    <ChartCard
      title="Accuracy under both answers"
      subject={subject}
      caption="A derived answer is what the belief engine works out from the story. On the traces that have both, with 95% intervals. Unless marked “by engine”, every other accuracy uses the published answers; verdicts follow the story, so a trace can be genuine and still graded wrong."
      figures={tableRows(table, "run", "gradedAgainst")}
      draw={(width) => <RateGrid table={table} width={width} />}
    />
  );
}
