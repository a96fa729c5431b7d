import { groupBy } from "#lib/lists/grouping.ts";
import {
  type ComparedAnswer,
  type Comparison,
  MAX_FLIPS,
  type Pairing,
} from "#lib/schema/comparison.ts";
import type { RunHeading } from "#lib/schema/run.ts";
import { mcnemarExact, type Pair, pairedDifference } from "#lib/stats/paired.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { itemTitle } from "#lib/trace/item-keys.ts";
import { clusterOf } from "../traces/facets.ts";
import { isFairlyJudged } from "./findings.ts";

export interface ComparedTrace extends ComparedAnswer {
  itemKey: string;
  storyKey: string;
  family: string | null;
  /** Needed only where there is no question. */
  story: string;
  question: string;
  answer: string | null;
  hasDerived: boolean;
}

export interface ComparedRun {
  run: RunHeading;
  traces: ComparedTrace[];
}

/** One run's samples of one item. */
type Samples = [ComparedTrace, ...ComparedTrace[]];
type ByItem = Map<string, Samples>;
type Score = (samples: Samples) => number | null;

function share(counted: ComparedTrace[], isHit: (trace: ComparedTrace) => boolean): number | null {
  return counted.length > 0 ? counted.filter(isHit).length / counted.length : null;
}

const accuracyOf: Score = (samples) =>
  share(
    samples.filter(({ outcome }) => outcome !== "ungraded"),
    ({ outcome }) => outcome === "right",
  );

const beliefAccuracyOf: Score = (samples) =>
  samples[0].verdict === "control" ? null : accuracyOf(samples);

const genuineOf: Score = (samples) =>
  share(samples.filter(isFairlyJudged), ({ verdict }) => verdict === "genuine");

/** An item counts only where both runs have a score for it. */
function pairsBy(score: Score, matched: [Samples, Samples][]): Pair[] {
  return matched.flatMap(([first, second]) => {
    const [base, other] = [score(first), score(second)];
    const story = clusterOf(first[0].storyKey, first[0].family ?? second[0].family);
    return base === null || other === null ? [] : { story, base, other };
  });
}

/** One dataset may itself hold an item twice with two golds, as Hi-ToM does. */
function goldDiffers(both: [Samples, Samples]): boolean {
  const golds = both.flat().flatMap(({ answer }) => (answer === null ? [] : phraseKey(answer)));
  return new Set(golds).size > 1;
}

function pair(base: ByItem, other: ByItem, run: string): Pairing {
  const matched = [...base].flatMap(([key, samples]): [Samples, Samples][] => {
    const theirs = other.get(key);
    return theirs ? [[samples, theirs]] : [];
  });
  const pairs = pairsBy(accuracyOf, matched);
  const accuracy = pairedDifference(pairs);
  const gained = pairs.filter((item) => item.other > item.base).length;
  const lost = pairs.filter((item) => item.other < item.base).length;
  const isIndependent =
    accuracy.n > 0 &&
    accuracy.n === accuracy.stories &&
    matched.every((both) => both.every((samples) => samples.length === 1));
  return {
    run,
    matched: matched.length,
    onlyInBase: base.size - matched.length,
    onlyInRun: other.size - matched.length,
    goldDiffers: matched.filter(goldDiffers).length,
    gained,
    lost,
    accuracy,
    beliefAccuracy: pairedDifference(pairsBy(beliefAccuracyOf, matched)),
    genuine: pairedDifference(pairsBy(genuineOf, matched)),
    mcnemar: isIndependent ? mcnemarExact(gained, lost) : null,
  };
}

function hasFlipped(base: Samples, other: Samples | undefined): boolean {
  const [before, after] = [accuracyOf(base), other ? accuracyOf(other) : null];
  return before !== null && after !== null && before !== after;
}

function answerOf({ id, modelAnswer, outcome, verdict }: ComparedTrace): ComparedAnswer {
  return { id, modelAnswer, outcome, verdict };
}

/** Joins runs by item, and holds each against the first. Each is graded by its own dataset's gold. */
export function compareRuns(runs: ComparedRun[]): Comparison {
  const joined = runs.map(({ run, traces }) => ({
    id: run.id,
    items: groupBy(traces, ({ itemKey }) => itemKey),
  }));
  const [first, ...others] = joined;
  const base: ByItem = first?.items ?? new Map();
  const flipped = [...base].filter(([key, samples]) =>
    others.some(({ items }) => hasFlipped(samples, items.get(key))),
  );
  return {
    runs: runs.map(({ run: { id, name, model, strategy } }) => ({ id, name, model, strategy })),
    pairs: others.map(({ id, items }) => pair(base, items, id)),
    flipCount: flipped.length,
    flips: flipped.slice(0, MAX_FLIPS).map(([key, [{ story, question, answer }]]) => ({
      question: itemTitle({ story, question }),
      answer,
      answers: joined.map(({ items }) => items.get(key)?.map(answerOf) ?? []),
    })),
  };
}
