import { CsvDownload } from "#components/charts/chart-card.tsx";
import { rateCells } from "#components/charts/chart-csv.ts";
import { ACCURACY, type Measure } from "#components/charts/chart-data.ts";
import { FigureTable } from "#components/charts/figure-table.tsx";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { useNavigation, useParam, withParams } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import type { KnowingScores } from "#lib/schema/probes/probe-scores.ts";
import type { Run } from "#lib/schema/run.ts";
import { tracesOfRun } from "../addresses.ts";
import { labelOf } from "../run-rates.ts";
import { GapsDialog } from "./gaps-dialog.tsx";
import type { ScoredRun } from "./use-probe-scores.ts";

const TITLE = "Knows against acts";
const GAP: Measure = { hits: "with a right belief and a wrong action", absent: "no right belief" };
const COLUMNS = [
  { name: "belief", heading: "Belief right" },
  { name: "action", heading: "Action right" },
  { name: "gap", heading: "Belief right, action wrong" },
  { name: "gapWhereKnown", heading: "Action wrong, of right beliefs" },
] as const;

function figuresOf(run: Run, knowing: KnowingScores, gapsHref: string) {
  const { beliefRuns, beliefFacets, actionFacets } = knowing;
  const links = {
    belief: { measure: ACCURACY, href: tracesOfRun(run.id, { ...beliefFacets, run: beliefRuns }) },
    action: { measure: ACCURACY, href: tracesOfRun(run.id, actionFacets) },
    gap: { measure: GAP, href: gapsHref },
    gapWhereKnown: { measure: GAP, href: gapsHref },
  };
  return COLUMNS.map(({ name, heading }) => (
    <RateFigure
      key={name}
      point={{ title: `${run.name}: ${heading}`, rate: knowing[name], ...links[name] }}
    />
  ));
}

/** For runs with linked belief and action questions. */
export function KnowingCard({ scored }: { scored: ScoredRun[] }) {
  const { pathname, params } = useNavigation();
  const [openId, setOpenId] = useParam("gaps");
  const paired = scored.flatMap(({ run, knowing }) => (knowing ? { run, knowing } : []));
  if (paired.length === 0) return null;

  const open = paired.find(({ run }) => run.id === openId);
  const borrows = paired.some(({ run, knowing }) => !knowing.beliefRuns.includes(run.id));
  const gapsHref = ({ id }: Run): string =>
    withParams(pathname, new URLSearchParams([...params, ["gaps", id]]));
  const figures = paired.flatMap(({ run, knowing }) =>
    COLUMNS.map(({ name, heading }) => ({
      run: run.name,
      measure: heading,
      ...rateCells(knowing[name]),
    })),
  );

  return (
    <Card title={TITLE} aside={<CsvDownload title={TITLE} figures={figures} />}>
      <div className="px-4">
        <FigureTable
          label={TITLE}
          headings={["Run", ...COLUMNS.map(({ heading }) => heading)]}
          rows={paired.map(({ run, knowing }) => ({
            id: run.id,
            name: labelOf(run),
            cells: figuresOf(run, knowing, gapsHref(run)),
          }))}
        />
      </div>
      <p className="px-4 pt-2 pb-3 text-muted text-xs">
        Over pairs of questions on one person in one story: what they believe, and what they will
        do. With 95% intervals.
        {borrows &&
          " Where a run has no belief questions, they come from the latest run of the same model and strategy that has."}
      </p>
      {open && (
        <GapsDialog run={open.run} gaps={open.knowing.gaps} onClose={() => setOpenId(null)} />
      )}
    </Card>
  );
}
