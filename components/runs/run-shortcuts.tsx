import { type FigureRow, FigureTable } from "#components/charts/figure-table.tsx";
import { RateFigure } from "#components/charts/rate-link.tsx";
import type { ShortcutFit } from "#lib/schema/checks.ts";
import type { Run } from "#lib/schema/run.ts";
import { describeShortcut, fitPoints, scoresIn, shortcutTitle, whereFails } from "./check-rates.ts";
import { AccuracyUnderBoth } from "./contradicted-gold.tsx";
import { HOW_A_SHORTCUT_FITS } from "./shortcut-use.ts";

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
      <p className="text-muted text-xs">{HOW_A_SHORTCUT_FITS}</p>
    </section>
  );
}
