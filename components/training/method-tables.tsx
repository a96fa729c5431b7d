import type { ReactNode } from "react";
import { CsvDownload } from "#components/charts/chart-card.tsx";
import { type CsvRow, rateCells } from "#components/charts/chart-csv.ts";
import { ACCURACY, type Measure } from "#components/charts/chart-data.ts";
import { type FigureRow, FigureTable } from "#components/charts/figure-table.tsx";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { tracesOfRun } from "#components/runs/addresses.ts";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import {
  ARMS,
  ArmName,
  type MethodResults,
  type TestResults,
  type TrainedArm,
} from "#lib/schema/training/method-comparison.ts";
import { formatCount } from "#lib/text/wording.ts";
import { trainingPage } from "./addresses.ts";
import { formatDuration, formatReward, formatRise } from "./training-text.ts";

export function testSetName({ dataset, isGenerated }: TestResults): string {
  return isGenerated ? "Generated, held out" : dataset.name;
}

interface TableCardProps {
  title: string;
  caption: string;
  headings: string[];
  rows: FigureRow[];
  figures: CsvRow[];
}

function TableCard({ title, caption, figures, ...table }: TableCardProps) {
  return (
    <Card title={title} aside={<CsvDownload title={title} figures={figures} />}>
      <div className="grow px-4">
        <FigureTable label={title} {...table} />
      </div>
      <p className="px-4 pt-2 pb-3 text-muted text-xs">{caption}</p>
    </Card>
  );
}

const RATES = {
  accuracy: {
    title: "Accuracy",
    measure: ACCURACY,
    caption:
      "Greedy answers to the same questions, with 95% intervals clustered by story. An answer counts whether or not it keeps the form.",
  },
  format: {
    title: "Outputs in the right form",
    measure: { hits: "in the right form", absent: "no outputs" },
    caption: "Each section once, in order and closed, and nothing else.",
  },
  genuine: {
    title: "Genuine tracking, by the checker",
    measure: { hits: "genuine", absent: "not judged" },
    caption:
      "Of the traces that it can judge. It cannot read every story, and a direct answer has no reasoning.",
  },
} satisfies Record<string, { title: string; measure: Measure; caption: string }>;

/** One rate, for each arm on each test set. */
export function RateTableCard({
  results,
  rate,
}: {
  results: TestResults[];
  rate: keyof typeof RATES;
}) {
  const { title, measure, caption } = RATES[rate];
  const rows = ArmName.options.map((arm) => ({
    id: arm,
    name: ARMS[arm].title,
    cells: results.map((set) => {
      const result = set.arms.find((one) => one.arm === arm);
      if (!result) return "—";
      const point = {
        title: `${ARMS[arm].title} on ${testSetName(set)}`,
        rate: result[rate],
        measure,
        href: tracesOfRun(result.run),
      };
      return <RateFigure key={set.dataset.id} point={point} />;
    }),
  }));
  const figures = results.flatMap((set) =>
    set.arms.map((result) => ({
      arm: result.arm,
      testSet: testSetName(set),
      ...rateCells(result[rate]),
    })),
  );
  const headings = ["Arm", ...results.map(testSetName)];
  return (
    <TableCard title={title} caption={caption} headings={headings} rows={rows} figures={figures} />
  );
}

function trainingCells({ training, validation, collapse }: TrainedArm): ReactNode[] {
  const rise = validation && validation.step > 0 ? validation.rise : null;
  const isClear = (rise?.interval?.low ?? 0) > 0;
  const rewards = [rise?.base, rise?.other].flatMap((reward) => reward ?? []);
  const collapseText = collapse ? `From step ${collapse.step}` : "No";
  return [
    `${formatCount(training.step)} of ${formatCount(training.settings.steps)}`,
    rewards.map(formatReward).join(" → ") || "—",
    <span key="rise" className={isClear ? "font-semibold" : undefined}>
      {rise ? formatRise(rise) : "—"}
    </span>,
    rise ? formatCount(rise.n) : "—",
    training.rolloutRun ? collapseText : "—",
    formatDuration(training.seconds),
  ];
}

export function TrainedArmsCard({
  comparison: { trained, testSeconds },
}: {
  comparison: MethodResults;
}) {
  const rows = trained.map((arm) => ({
    id: arm.arm,
    name: (
      <Link href={trainingPage(arm.training.id)} className={LINK_CLASS}>
        {ARMS[arm.arm].title}
      </Link>
    ),
    cells: trainingCells(arm),
  }));
  const figures = trained.map(({ arm, training: { step, seconds }, validation }) => {
    const { base = null, value = null, interval, n = null } = validation?.rise ?? {};
    const ends = { low95: interval?.low ?? null, high95: interval?.high ?? null };
    return { arm, steps: step, rewardAtStart: base, rise: value, ...ends, n, seconds };
  });
  const hardware = [...new Set(trained.flatMap(({ training }) => training.hardware ?? []))];
  const cost = testSeconds > 0 ? ` Testing took another ${formatDuration(testSeconds)}.` : "";
  return (
    <TableCard
      title="Training and validation"
      caption={`Each arm's own reward on the validation split, from its start to its latest step, with a paired 95% interval. Hardware: ${hardware.join("; ") || "not yet known"}.${cost}`}
      headings={["Arm", "Steps", "Reward", "Rise", "Questions", "Collapse", "Time"]}
      rows={rows}
      figures={figures}
    />
  );
}
