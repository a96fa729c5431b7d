import { groupBy } from "#lib/lists/grouping.ts";
import { sortedBy } from "#lib/lists/sorted-by.ts";
import { sumBy } from "#lib/lists/sums.ts";
import type { Outcome, Verdict } from "#lib/schema/record.ts";
import {
  MAX_STUDY_TRACES,
  type SamplePreview,
  type SampleRequest,
  type Stratum,
} from "#lib/schema/study/study.ts";
import { contentId } from "#lib/server/store/ids.ts";
import { compareNaturally } from "#lib/text/wording.ts";

export interface Candidate {
  seq: number;
  id: string;
  stratum: string;
  verdict: Verdict;
  outcome: Outcome;
  /** Its values of the facets of these names. */
  steps: string | null;
  gold: string | null;
}

export interface Drawn {
  trace: Candidate;
  kind: "sample" | "doubtful";
}

/** From 0 to 1. It depends on ids alone, so a seed draws the same traces in any copy of a store. */
function lot(seed: number, use: string, { id }: Candidate): number {
  const digits = 12;
  return Number.parseInt(contentId(seed, use, id).slice(0, digits), 16) / 16 ** digits;
}

/** Equal shares. What a small stratum cannot fill goes to the larger ones. */
function allocate(population: Candidate[], size: number): Stratum[] {
  const smallestFirst = [...groupBy(population, ({ stratum }) => stratum)]
    .map(([key, traces]) => ({ key, population: traces.length }))
    .sort((a, b) => a.population - b.population || compareNaturally(a.key, b.key));
  let left = size;
  const strata = smallestFirst.map((stratum, at) => {
    const drawn = Math.min(stratum.population, Math.floor(left / (smallestFirst.length - at)));
    left -= drawn;
    return { ...stratum, drawn };
  });
  return strata.sort((a, b) => compareNaturally(a.key, b.key));
}

function populationOf(candidates: Candidate[], { leaveOut }: SampleRequest): Candidate[] {
  return candidates.filter(({ verdict }) => !leaveOut.some((left) => left === verdict));
}

function problemWith(candidates: number, strata: Stratum[], total: number): string | null {
  if (candidates === 0) return "No trace passes the filter. Choose other runs, or a wider filter.";
  if (strata.some(({ drawn }) => drawn === 0)) {
    return `There are ${strata.length} groups, and each needs a trace. Draw at least ${strata.length}, or group by fewer things.`;
  }
  if (total === 0) {
    return "All these traces are control questions or have no reasoning. Include them, or choose others.";
  }
  if (total > MAX_STUDY_TRACES)
    return `A study holds at most ${MAX_STUDY_TRACES} traces. Draw fewer.`;
  return null;
}

export function planSample(candidates: Candidate[], request: SampleRequest): SamplePreview {
  const population = populationOf(candidates, request);
  const isSample = request.sampling !== "doubtful";
  const drawn = isSample ? allocate(population, request.size) : [];
  const sampled = sumBy(drawn, (stratum) => stratum.drawn);
  const doubtful = Math.min(
    isSample ? request.doubtful : request.size,
    population.length - sampled,
  );
  const count = (verdict: Verdict): number =>
    candidates.filter((trace) => trace.verdict === verdict).length;
  return {
    population: population.length,
    leftOut: { control: count("control"), "no-reasoning": count("no-reasoning") },
    drawn,
    doubtful,
    problem: problemWith(candidates.length, drawn, sampled + doubtful),
  };
}

/** Counts the reasons to distrust the checker's verdict. It is a rank, not a probability. */
function doubtOf({ verdict, outcome, steps, gold }: Candidate): number {
  const reasons = [
    verdict === "unchecked" || verdict === "unclear",
    steps === "unchecked",
    gold === "contradicted",
    verdict === "genuine" && (outcome !== "right" || steps === "false"),
    verdict !== "genuine" && outcome === "right" && steps === "true",
    verdict === "mistaken" && outcome === "right",
  ];
  return reasons.filter(Boolean).length;
}

/**
 * Doubt goes with the verdict, so a queue in plain order of doubt would tell on it. Here each
 * verdict is spread evenly from front to back, and only its own traces keep their order.
 */
function spreadVerdicts(byDoubt: Candidate[], seed: number): Candidate[] {
  const placed = [...groupBy(byDoubt, ({ verdict }) => verdict).values()].flatMap((traces) =>
    traces.map((trace, at) => ({ trace, place: (at + lot(seed, "order", trace)) / traces.length })),
  );
  return sortedBy(placed, ({ place }) => place).map(({ trace }) => trace);
}

/** The traces of a plan, in the order in which the pool first offers them. */
export function drawSample(
  candidates: Candidate[],
  request: SampleRequest & { seed: number },
  plan: SamplePreview,
): Drawn[] {
  const { seed } = request;
  const shuffled = sortedBy(populationOf(candidates, request), (trace) => lot(seed, "draw", trace));
  const strata = groupBy(shuffled, ({ stratum }) => stratum);
  const sample = new Set(
    plan.drawn.flatMap(({ key, drawn }) => strata.get(key)?.slice(0, drawn) ?? []),
  );
  const rest = shuffled.filter((trace) => !sample.has(trace));
  const doubtful = sortedBy(rest, (trace) => -doubtOf(trace)).slice(0, plan.doubtful);

  // New lots: those that won the draw are lowest in the largest strata, which would come first.
  const ordered =
    request.sampling === "doubtful"
      ? spreadVerdicts(doubtful, seed)
      : sortedBy([...sample, ...doubtful], (trace) => lot(seed, "order", trace));
  return ordered.map((trace) => ({ trace, kind: sample.has(trace) ? "sample" : "doubtful" }));
}
