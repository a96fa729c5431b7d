import { useEffect, useRef } from "react";
import { ChartCard } from "#components/charts/chart-card.tsx";
import { rateCells, tableRows } from "#components/charts/chart-csv.ts";
import type { Measure, RateRow, RateTable } from "#components/charts/chart-data.ts";
import { RatePlot } from "#components/charts/interval-plot.tsx";
import { LineChart } from "#components/charts/line-chart.tsx";
import { formatPercent } from "#components/charts/rate-text.ts";
import { Link, useNavigation, useParam, withParams } from "#components/providers/navigation.tsx";
import { tracePath } from "#components/trace/trace-address.ts";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Notice } from "#components/ui/notice.tsx";
import type { RunProbes, Survival } from "#lib/schema/probes/trace-probes.ts";
import { describeArea, describeReasonedAgain } from "#lib/strategies/trace-probes/wording.ts";

const SAME: Measure = { hits: "kept the answer", absent: "nothing to count" };
/** Holds the key of the rate whose traces are listed. */
const BEHIND = "behind";

function Outcome({ of }: { of: Survival["traces"][number] | undefined }) {
  if (!of) return <span className="text-muted">–</span>;
  const { same, trials } = of;
  if (same === trials) return <span className="text-muted">Same</span>;
  const words = trials === 1 ? "Changed" : `Changed in ${trials - same} of ${trials}`;
  return <span className="font-medium text-accent">{words}</span>;
}

function ProbedTraces({ probes: { traces, survival, curve } }: { probes: RunProbes }) {
  // The curve's ends are "No reasoning" and the control.
  const columns = [...survival, ...curve.slice(1, -1)].map(({ key, title, traces: behind }) => ({
    key,
    title,
    byTrace: new Map(behind.map((trace) => [trace.id, trace])),
  }));
  const [behind, setBehind] = useParam(BEHIND);
  const chosen = [...survival, ...curve].find(({ key }) => key === behind);
  const counted = new Set((chosen?.traces ?? traces).map(({ id }) => id));
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (behind !== null) list.current?.scrollIntoView({ block: "center" });
  }, [behind]);

  const aside = chosen && (
    <span className="flex items-center gap-2">
      Those counted in “{chosen.title}”
      <Button tone="quiet" onClick={() => setBehind(null)}>
        Show all
      </Button>
    </span>
  );
  return (
    <Card title="Probed traces" aside={aside}>
      <div ref={list} className="overflow-x-auto">
        <table className="w-full text-left">
          <thead>
            <tr className="text-xs">
              <th className="min-w-56 px-4 py-2 font-medium">Question</th>
              {columns.map(({ key, title }) => (
                <th key={key} className="py-2 pr-4 font-medium">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {traces
              .filter(({ id }) => counted.has(id))
              .map(({ id, question }) => (
                <tr key={id} className="border-t">
                  <th scope="row" className="px-4 py-1.5 font-normal">
                    <Link
                      href={`${tracePath(id)}?probe=reasoning`}
                      className="line-clamp-2 hover:underline"
                    >
                      {question}
                    </Link>
                  </th>
                  {columns.map(({ key, byTrace }) => (
                    <td key={key} className="whitespace-nowrap pr-4">
                      <Outcome of={byTrace.get(id)} />
                    </td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}

export function ReasoningSummary({ probes, subject }: { probes: RunProbes; subject: string }) {
  const { pathname, params } = useNavigation();

  function rowOf({ key, title, rate }: Survival): RateRow {
    const next = new URLSearchParams(params);
    next.set(BEHIND, key);
    return { id: key, label: title, title, rate, measure: SAME, href: withParams(pathname, next) };
  }

  const reasonedAgain = describeReasonedAgain(probes);
  const rows = probes.survival.map(rowOf);
  const curve: RateTable = {
    valueTitle: "Same answer",
    axisTitle: "Reasoning kept",
    columns: probes.curve.map(({ share }) => formatPercent(share)),
    series: [{ id: "cut", label: "Same answer", look: 0, points: probes.curve.map(rowOf) }],
  };
  return (
    <>
      {reasonedAgain && <Notice>{reasonedAgain}</Notice>}
      <div className="grid gap-3 lg:grid-cols-2">
        <ChartCard
          title="The answer survives"
          subject={subject}
          caption="An answer that survives did not need what was changed. Traces that fail the control count in its row alone. 95% intervals."
          figures={rows.map(({ label, rate }) => ({ probe: label, ...rateCells(rate) }))}
          draw={(width) => <RatePlot label="The answer survives" rows={rows} width={width} />}
        />
        <ChartCard
          title="Early answers"
          subject={subject}
          caption={`Area over the curve: ${describeArea(probes.areaOverCurve)}. At 0, the answer was settled before any reasoning.`}
          figures={tableRows(curve, "measure", "kept")}
          draw={(width) => <LineChart panels={[curve]} width={width} />}
        />
      </div>
      <ProbedTraces probes={probes} />
    </>
  );
}
