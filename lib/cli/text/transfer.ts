import {
  type Gain,
  type ProducerResult,
  SCOPES,
  type TransferResults,
} from "#lib/schema/rules/transfer.ts";
import { ARM_TITLES } from "#lib/schema/rules/transfer-arm.ts";
import { countOf } from "#lib/text/wording.ts";
import { difference, rate, section } from "./report.ts";

function gainLines(gain: Gain, { leaks, withoutRules }: ProducerResult): [string, string][] {
  const lines: [string, string][] = [
    [`Gain over ${ARM_TITLES[gain.control]}`, difference(gain.scopes.ruled)],
  ];
  for (const scope of ["clean", "leaking", "all"] as const) {
    const differs = scope === "all" ? withoutRules > 0 : leaks.hits > 0;
    if (differs) lines.push([`  ${SCOPES[scope].title}`, difference(gain.scopes[scope])]);
  }
  if (gain.unchanged > 0)
    lines.push(["  Same prompt as the rules", countOf(gain.unchanged, "item")]);
  return lines;
}

function describeProducer(producer: ProducerResult): string {
  const { source, parameters, withoutRules, leaks, gains } = producer;
  const size = parameters === null ? "" : `, ${parameters / 1e9}B parameters`;
  return section(`rules from ${source.kind} ${source.id}  ${source.name}${size}`, [
    ["Wrote no rules for", countOf(withoutRules, "item")],
    ["Rules name the answer", rate(leaks)],
    ...gains.flatMap((gain) => gainLines(gain, producer)),
  ]);
}

export function describeTransfer(results: TransferResults): string {
  const { id, name, dataset, items, job, arms, producers } = results;
  const state = job ? ", unfinished" : "";
  const heading = `transfer ${id}  ${name} on ${dataset.name}, ${countOf(items, "item")}${state}`;
  const accuracies = arms.map(({ kind, source, run, accuracy }): [string, string] => [
    `Right with ${ARM_TITLES[kind]}`,
    `${rate(accuracy)}  run ${run}${source ? `, from ${source.name}` : ""}`,
  ]);
  return [section(heading, accuracies), ...producers.map(describeProducer)].join("\n\n");
}
