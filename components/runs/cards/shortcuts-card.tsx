import { ChartCard } from "#components/charts/chart-card.tsx";
import { type CsvRow, rateCells } from "#components/charts/chart-csv.ts";
import { type PanelRow, RatePanels } from "#components/charts/rate-panels.tsx";
import { fitsBetterThanTruth } from "#lib/query/figures/faking.ts";
import type { Run } from "#lib/schema/run.ts";
import { BELIEF_QUESTIONS, fitPoints, scoresIn, shortcutTitle } from "../check-rates.ts";
import { labelOf } from "../run-rates.ts";
import {
  closestShortcut,
  defineClosest,
  HOW_A_SHORTCUT_FITS,
  shortcutShare,
} from "../shortcut-use.ts";

const TITLE = "Shortcuts by run";
const PANELS = [
  "Right answers",
  "Reasoning is a shortcut",
  "Answers match the closest",
  "Wrong answers match it",
];

function panelRow(run: Run): PanelRow {
  const fit = closestShortcut(run);
  const matches = fit && fitPoints(run, fit);
  const isNotable = fit !== undefined && fitsBetterThanTruth(run.summary.checks, fit);
  const closest = `Closest: ${fit ? shortcutTitle(fit.name) : "none"}`;
  return {
    id: run.id,
    label: labelOf(run),
    note: isNotable ? `${closest}, a better fit than the truth` : closest,
    isNotable,
    points: [
      scoresIn(run, BELIEF_QUESTIONS).accuracy,
      shortcutShare(run),
      matches?.all ?? null,
      matches?.wrong ?? null,
    ],
  };
}

/** Every shortcut, not only the closest. */
function csvRows(run: Run): CsvRow[] {
  const { checks } = run.summary;
  if (!checks) return [];
  const ofRun = { runAccuracy: checks.belief.accuracy, shortcutShare: shortcutShare(run).rate };
  const groups = [
    { shortcut: null, closest: null, rates: ofRun },
    ...checks.shortcuts.map(({ name, accuracy, explains, explainsWrong }) => ({
      shortcut: name,
      closest: name === checks.bestExplanation ? "yes" : "no",
      rates: { shortcutAccuracy: accuracy, matches: explains, matchesOfWrong: explainsWrong },
    })),
  ];
  return groups.flatMap(({ rates, ...which }) =>
    Object.entries(rates).map(([measure, rate]) => ({
      run: labelOf(run),
      ...which,
      measure,
      ...rateCells(rate),
    })),
  );
}

/** The runs whose reasoning is most often a shortcut come first. */
export function ShortcutsCard({ runs, subject }: { runs: Run[]; subject: string }) {
  const shareOf = (run: Run): number => shortcutShare(run).rate.value ?? -1;
  const ranked = runs.toSorted((a, b) => shareOf(b) - shareOf(a));
  const rows = ranked.map(panelRow);
  return (
    <ChartCard
      title={TITLE}
      subject={subject}
      caption={`On belief questions, with 95% intervals clustered by story. The checker judges the reasoning. A run's closest shortcut is the one that gives most of its answers. ${HOW_A_SHORTCUT_FITS} ${defineClosest(ranked)}`}
      figures={ranked.flatMap(csvRows)}
      savedWidth={1040}
      draw={(width) => <RatePanels label={TITLE} titles={PANELS} rows={rows} width={width} />}
    />
  );
}
