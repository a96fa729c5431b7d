import { ChartCard } from "#components/charts/chart-card.tsx";
import type { CsvRow } from "#components/charts/chart-csv.ts";
import {
  describeDifference,
  differenceAxis,
  formatChange,
  formatRange,
} from "#components/charts/difference-text.ts";
import { IntervalPlot, type IntervalRow } from "#components/charts/interval-plot.tsx";
import { formatSize } from "#components/runs/run-sizes.ts";
import {
  type Gain,
  type ProducerResult,
  SCOPES,
  type Scope,
  type TransferResults,
} from "#lib/schema/rules/transfer.ts";
import { ARM_TITLES, Control } from "#lib/schema/rules/transfer-arm.ts";
import { tracesGiven } from "./addresses.ts";

const QUESTIONS: Record<Control, string> = {
  none: "Do the rules help at all?",
  generic: "Do they help more than one fixed rule about false beliefs?",
  other: "Does it matter that they were written for this question, and not for another story?",
  masked: "How much rests on the answers that they name? The control has every candidate hidden.",
};

interface Finding {
  producer: ProducerResult;
  gain: Gain;
}

/** Producers are in order of size, so a name that does not give it is led by it. */
export function producerLabel({ source, parameters }: ProducerResult): string {
  if (source.kind === "set") return `Set · ${source.name}`;
  const size = parameters === null ? "" : formatSize(parameters);
  return source.name.toUpperCase().includes(size) ? source.name : `${size} · ${source.name}`;
}

function intervalRow({ producer, gain }: Finding, scope: Scope): IntervalRow {
  const difference = gain.scopes[scope];
  return {
    ...difference,
    id: producer.run,
    label: producerLabel(producer),
    title: `${producer.source.name}, over ${ARM_TITLES[gain.control]}`,
    description: describeDifference(difference),
    href: tracesGiven(producer.run, SCOPES[scope].given),
    valueText: difference.value === null ? "" : formatChange(difference.value),
    intervalText: difference.value === null ? "no such items" : formatRange(difference),
  };
}

function csvRow({ producer, gain }: Finding, scope: Scope): CsvRow {
  const { base, other, value, interval, n, stories } = gain.scopes[scope];
  return {
    producer: producer.source.name,
    parameters: producer.parameters,
    control: gain.control,
    scope,
    controlValue: base,
    rulesValue: other,
    gain: value,
    low95: interval?.low ?? null,
    high95: interval?.high ?? null,
    n,
    stories,
  };
}

/** A chart for each control, with a row for each producer, on one axis. */
export function GainCharts({ results, scope }: { results: TransferResults; scope: Scope }) {
  const findings = results.producers.flatMap((producer) =>
    producer.gains.map((gain) => ({ producer, gain })),
  );
  const axis = differenceAxis(findings.map(({ gain }) => gain.scopes[scope]));
  return (
    <div className="grid gap-3.5 lg:grid-cols-2">
      {Control.options.map((control) => {
        const own = findings.filter(({ gain }) => gain.control === control);
        if (own.length === 0) return null;
        const title = `Gain over ${ARM_TITLES[control]}`;
        const rows = own.map((finding) => intervalRow(finding, scope));
        return (
          <ChartCard
            key={control}
            title={title}
            subject={`${results.name} on ${results.dataset.name}. ${SCOPES[scope].title}`}
            caption={`${QUESTIONS[control]} Points of accuracy, paired by question, with 95% intervals clustered by story.`}
            figures={own.map((finding) => csvRow(finding, scope))}
            draw={(width) => <IntervalPlot label={title} rows={rows} axis={axis} width={width} />}
          />
        );
      })}
    </div>
  );
}
