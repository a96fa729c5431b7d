import type { Difference } from "#lib/schema/rate.ts";
import type { Outcome } from "#lib/schema/record.ts";
import { type Gain, type ProducerResult, SCOPES, Scope } from "#lib/schema/rules/transfer.ts";
import {
  Control,
  type Given,
  type RuleSource,
  type TransferArm,
} from "#lib/schema/rules/transfer-arm.ts";
import { pairedDifference } from "#lib/stats/paired.ts";
import { rateAmong } from "#lib/stats/rate.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { modelSize } from "./model-size.ts";

export interface ArmTrace {
  item: string;
  cluster: string;
  outcome: Outcome;
  given: Given | null;
}

export interface ArmTraces extends Pick<TransferArm, "kind" | "source"> {
  run: string;
  traces: ArmTrace[];
}

interface ScoredItem extends Pick<ArmTrace, "cluster" | "given"> {
  right: number;
  graded: number;
}

type ScoredItems = Map<string, ScoredItem>;

function scoreItems(traces: ArmTrace[]): ScoredItems {
  const items: ScoredItems = new Map();
  for (const { item, cluster, given, outcome } of traces) {
    const scored = items.get(item) ?? { cluster, given, right: 0, graded: 0 };
    scored.right += Number(outcome === "right");
    scored.graded += Number(outcome !== "ungraded");
    items.set(item, scored);
  }
  return items;
}

function countGiven(items: ScoredItems, given: Given): number {
  return [...items.values()].filter((item) => item.given === given).length;
}

function gainOver(control: ScoredItems, own: ScoredItems, scope: Scope): Difference {
  const pairs = [...own].flatMap(([id, { cluster, given, right, graded }]) => {
    const base = control.get(id);
    if (!base?.graded || !graded || !given || !SCOPES[scope].given.includes(given)) return [];
    // With no other story to take rules from, the control was not given.
    if (base.given === "missing" && given !== "missing") return [];
    return { story: cluster, base: base.right / base.graded, other: right / graded };
  });
  return pairedDifference(pairs);
}

function producerResult(arm: ArmTraces, source: RuleSource, arms: ArmTraces[]): ProducerResult {
  const own = scoreItems(arm.traces);
  const gains = Control.options.flatMap((control): Gain[] => {
    const base = arms.find(
      (other) => other.kind === control && (other.source?.id ?? source.id) === source.id,
    );
    if (!base) return [];
    const items = scoreItems(base.traces);
    const scopes = Object.fromEntries(
      Scope.options.map((scope) => [scope, gainOver(items, own, scope)]),
    ) as Gain["scopes"];
    return [{ control, run: base.run, unchanged: countGiven(items, "unchanged"), scopes }];
  });
  const written = [...own.values()]
    .filter(({ given }) => given !== "missing")
    .map(({ cluster, given }) => ({ story: cluster, given }));
  return {
    source,
    parameters: source.kind === "run" ? (modelSize(source)?.parameters ?? null) : null,
    run: arm.run,
    withoutRules: countGiven(own, "missing"),
    leaks: rateAmong(written, ({ given }) => given === "leaking"),
    gains,
  };
}

function bySize(a: ProducerResult, b: ProducerResult): number {
  const sizeOf = ({ parameters }: ProducerResult): number => parameters ?? Number.MAX_VALUE;
  return sizeOf(a) - sizeOf(b) || compareNaturally(a.source.name, b.source.name);
}

/** Holds each producer's rules against each control, item by item. Samples are averaged first. */
export function producerResults(arms: ArmTraces[]): ProducerResult[] {
  return arms
    .flatMap((arm) =>
      arm.kind === "rules" && arm.source ? producerResult(arm, arm.source, arms) : [],
    )
    .sort(bySize);
}
