import { CsvDownload } from "#components/charts/chart-card.tsx";
import { type CsvRow, rateCells } from "#components/charts/chart-csv.ts";
import { type FigureRow, FigureTable } from "#components/charts/figure-table.tsx";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { Card } from "#components/ui/card.tsx";
import type { ShortcutFit } from "#lib/schema/checks.ts";
import type { Run } from "#lib/schema/run.ts";
import {
  BELIEF_QUESTIONS,
  describeShortcut,
  fitPoints,
  scoresIn,
  shortcutTitle,
  whereFails,
} from "../check-rates.ts";
import { AccuracyUnderBoth } from "../contradicted-gold.tsx";
import { labelOf } from "../run-rates.ts";

const TITLE = "Which shortcut explains the answers";
const HOW_TO_READ =
  "A right answer often matches a shortcut too. So a shortcut explains a run only if it matches more answers than the run gets right, and many of the wrong ones.";

function ClosestShortcut({ run, fit }: { run: Run; fit: ShortcutFit }) {
  const accuracy = run.summary.checks?.belief.accuracy.value ?? null;
  // The interval's low end, so that a point or two of difference is not flagged.
  const outdoesTruth = accuracy !== null && (fit.explains.interval?.low ?? 0) > accuracy;
  return (
    <span title={describeShortcut(fit.name)} className="inline-grid leading-4">
      {shortcutTitle(fit.name)}
      {outdoesTruth && (
        <span className="whitespace-nowrap font-medium text-[11px] text-warn">
          fits better than the truth
        </span>
      )}
    </span>
  );
}

function explanationRow(run: Run): FigureRow {
  const { checks } = run.summary;
  const fit = checks?.shortcuts.find(({ name }) => name === checks.bestExplanation);
  const row = { id: run.id, name: labelOf(run) };
  if (!fit) return { ...row, cells: ["None"] };
  const { all, wrong } = fitPoints(run, fit);
  const figures = [scoresIn(run, BELIEF_QUESTIONS).accuracy, all, wrong];
  const cells = figures.map((point) => <RateFigure key={point.title} point={point} />);
  return { ...row, cells: [<ClosestShortcut key={fit.name} run={run} fit={fit} />, ...cells] };
}

/** Every shortcut, not only the closest. */
function csvRows(run: Run): CsvRow[] {
  const { checks } = run.summary;
  if (!checks) return [];
  return checks.shortcuts.flatMap(({ name, accuracy, explains, explainsWrong }) => {
    const rates = {
      runAccuracy: checks.belief.accuracy,
      shortcutAccuracy: accuracy,
      matches: explains,
      matchesOfWrong: explainsWrong,
    };
    const closest = name === checks.bestExplanation ? "yes" : "no";
    return Object.entries(rates).map(([measure, rate]) => ({
      run: labelOf(run),
      shortcut: name,
      closest,
      measure,
      ...rateCells(rate),
    }));
  });
}

export function ExplanationsCard({ runs }: { runs: Run[] }) {
  return (
    <Card title={TITLE} aside={<CsvDownload title={TITLE} figures={runs.flatMap(csvRows)} />}>
      <div className="grow px-4">
        <FigureTable
          label="The closest shortcut to each run"
          headings={["Run", "Closest shortcut", "Run is right", "Matches", "Of wrong ones"]}
          rows={runs.map(explanationRow)}
        />
      </div>
      <p className="px-4 pt-2 pb-3 text-muted text-xs">
        On belief questions. {HOW_TO_READ} A run's details have every shortcut.
      </p>
    </Card>
  );
}

function shortcutRow(run: Run, fit: ShortcutFit): FigureRow {
  const { own, all, wrong } = fitPoints(run, fit);
  const scope = whereFails(fit.name);
  return {
    id: fit.name,
    name: <span title={describeShortcut(fit.name)}>{shortcutTitle(fit.name)}</span>,
    cells: [
      ...[own, all, wrong].map((point) => <RateFigure key={point.title} point={point} />),
      <AccuracyUnderBoth key="accuracy" run={run} scope={scope} />,
      <RateFigure key="genuine" point={scoresIn(run, scope).genuine} />,
    ],
  };
}

/** Every shortcut against one run. */
export function RunShortcuts({ run }: { run: Run }) {
  const fits = run.summary.checks?.shortcuts ?? [];
  if (fits.length === 0) return null;
  return (
    <section className="mt-6 flex flex-col gap-2">
      <h3 className="font-semibold">Shortcuts, on its belief questions</h3>
      <FigureTable
        label="Shortcuts"
        headings={[
          "Shortcut",
          "Its own accuracy",
          "Matches the run's answers",
          "Matches its wrong ones",
          "Run is right where it fails",
          "Genuine where it fails",
        ]}
        rows={fits.map((fit) => shortcutRow(run, fit))}
      />
      <p className="text-muted text-xs">{HOW_TO_READ}</p>
    </section>
  );
}
