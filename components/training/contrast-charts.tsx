import { ChartCard } from "#components/charts/chart-card.tsx";
import {
  describeDifference,
  differenceAxis,
  formatChange,
  formatRange,
} from "#components/charts/difference-text.ts";
import { IntervalPlot, type IntervalRow } from "#components/charts/interval-plot.tsx";
import { useParam } from "#components/providers/navigation.tsx";
import { comparisonOf } from "#components/runs/addresses.ts";
import { SelectField } from "#components/ui/field.tsx";
import {
  ARMS,
  CONTRASTS,
  type Contrast,
  type TestResults,
} from "#lib/schema/training/method-comparison.ts";
import { testSetName } from "./method-tables.tsx";

const GAINS = [
  { measure: "accuracy", title: "Gain in accuracy", caption: "On all questions." },
  {
    measure: "format",
    title: "Gain in form",
    caption: "In the share of outputs that keep the form.",
  },
  {
    measure: "answers",
    title: "Gain in answers",
    caption: "Only where both arms kept the form, so that the form cannot be the cause.",
  },
] as const;

type Measure = (typeof GAINS)[number]["measure"];

function toRow(set: TestResults, contrast: Contrast, measure: Measure): IntervalRow {
  const difference = contrast[measure];
  const runs = [contrast.base, contrast.arm].flatMap(
    (name) => set.arms.find(({ arm }) => arm === name)?.run ?? [],
  );
  return {
    ...difference,
    id: set.dataset.id,
    label: testSetName(set),
    title: testSetName(set),
    description: describeDifference(difference),
    href: comparisonOf(runs),
    valueText: difference.value === null ? "" : formatChange(difference.value),
    intervalText: difference.value === null ? "no such items" : formatRange(difference),
  };
}

/** One arm against another on every test set, with form and answers apart. */
export function ContrastCharts({ results, subject }: { results: TestResults[]; subject: string }) {
  const [asked, setAsked] = useParam("contrast");
  const offered = CONTRASTS.map(([arm, base]) => ({
    id: `${arm},${base}`,
    title: `“${ARMS[arm].title}” over “${ARMS[base].title}”`,
    found: results.flatMap((set) => {
      const contrast = set.contrasts.find((one) => one.arm === arm && one.base === base);
      return contrast ? { set, contrast } : [];
    }),
  })).filter(({ found }) => found.length > 0);
  const chosen = offered.find(({ id }) => id === asked) ?? offered[0];
  if (!chosen) return null;
  const axis = differenceAxis(
    chosen.found.flatMap(({ contrast }) => GAINS.map(({ measure }) => contrast[measure])),
  );

  return (
    <>
      <SelectField
        label="Gains of"
        className="max-w-xl"
        value={chosen.id}
        onChange={(event) => setAsked(event.target.value)}
      >
        {offered.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </SelectField>
      <div className="grid gap-3.5 xl:grid-cols-3">
        {GAINS.map(({ measure, title, caption }) => {
          const rows = chosen.found.map(({ set, contrast }) => toRow(set, contrast, measure));
          const figures = rows.map(({ label, value, interval, n }) => {
            return {
              contrast: chosen.id,
              testSet: label,
              gain: value,
              low95: interval?.low ?? null,
              high95: interval?.high ?? null,
              n,
            };
          });
          return (
            <ChartCard
              key={measure}
              title={title}
              subject={`${subject}: ${chosen.title}`}
              caption={`${caption} Points, paired by question, with 95% intervals clustered by story.`}
              figures={figures}
              draw={(width) => <IntervalPlot label={title} rows={rows} axis={axis} width={width} />}
            />
          );
        })}
      </div>
    </>
  );
}
