import { groupBy } from "#lib/lists/grouping.ts";
import type { KnowingScores, TracePair } from "#lib/schema/probes/probe-scores.ts";
import type { Outcome } from "#lib/schema/record.ts";
import type { Run } from "#lib/schema/run.ts";
import { Tally } from "#lib/stats/tally.ts";
import { actorOf } from "#lib/text/actor.ts";
import { bareQuestion } from "#lib/trace/item-keys.ts";
import { LINK_FACET } from "../traces/facets.ts";
import { clusterOfScored, KIND_FACETS, type ScoredTrace } from "./scored-trace.ts";

const KINDS = {
  belief: ["belief", "mental_state", "mental-state-qa", "forward_belief"],
  action: ["action", "behavior", "behavior-qa", "forward_action"],
};

type Kind = keyof typeof KINDS;
type Pair = Record<Kind, ScoredTrace>;

/** The column that says that a trace's question is of this kind, if one does. */
function facetSaying(kind: Kind, { facets }: ScoredTrace): string | undefined {
  return KIND_FACETS.find((key) => KINDS[kind].includes(facets[key] ?? ""));
}

function asks(kind: Kind, trace: ScoredTrace): boolean {
  const isLinked = trace.facets[LINK_FACET] !== undefined;
  return isLinked && trace.outcome !== "ungraded" && facetSaying(kind, trace) !== undefined;
}

function filterFor(kind: Kind, pairs: Pair[]): Record<string, string[]> {
  const traces = pairs.map((pair) => pair[kind]);
  const keys = [traces[0] && facetSaying(kind, traces[0]), "order"].filter(
    (key) => key !== undefined,
  );
  const shared = keys.filter((key) => traces.every(({ facets }) => facets[key] !== undefined));
  const valuesOf = (key: string): string[] => [
    ...new Set(traces.flatMap((t) => t.facets[key] ?? [])),
  ];
  return Object.fromEntries(shared.map((key) => [key, valuesOf(key)]));
}

/** SimpleToM's questions come in separate files, and so in separate runs. */
export function needsBeliefRuns(traces: ScoredTrace[]): boolean {
  const has = (kind: Kind): boolean => traces.some((trace) => asks(kind, trace));
  return has("action") && !has("belief");
}

/** The runs of the same model and strategy on other datasets, newest first. */
export function siblingRuns(run: Run, runs: Run[]): Run[] {
  return runs
    .filter(
      ({ model, strategy }) => model !== null && model === run.model && strategy === run.strategy,
    )
    .filter(({ dataset }) => dataset.id !== run.dataset.id)
    .toSorted((a, b) => b.createdAt.localeCompare(a.createdAt));
}

function depthOf({ facets }: ScoredTrace): number {
  return Number(facets.order ?? 1);
}

/** The answers to the one belief question that the action rests on: its actor's, and as shallow. */
function answersBehind(action: ScoredTrace, beliefs: ScoredTrace[]): ScoredTrace[] {
  const actor = actorOf(bareQuestion(action.question));
  const isOnly = beliefs.every(({ question }) => question === beliefs[0]?.question);
  const [chosen] = beliefs
    .filter(({ question }) => {
      const believer = actorOf(bareQuestion(question));
      return believer === actor || (isOnly && (actor === null || believer === null));
    })
    .filter((belief) => isOnly || depthOf(belief) <= depthOf(action))
    .toSorted((a, b) => depthOf(b) - depthOf(a));
  return beliefs.filter((b) => b.runId === chosen?.runId && b.question === chosen.question);
}

/** With several samples, the nth action goes with the nth belief. */
function* pairsOf(own: ScoredTrace[], borrowed: ScoredTrace[]): Iterable<Pair> {
  // BigToM links all the conditions of a scenario, so the story must be the same as well.
  const beliefs = [...own, ...borrowed].filter((trace) => asks("belief", trace));
  const beliefsByStory = groupBy(beliefs, ({ storyKey }) => storyKey);
  const samples = new Map<string, number>();
  for (const action of own.filter((trace) => asks("action", trace))) {
    const answers = answersBehind(action, beliefsByStory.get(action.storyKey) ?? []);
    const item = `${action.storyKey}\n${action.question}`;
    const sample = samples.get(item) ?? 0;
    samples.set(item, sample + 1);
    const belief = answers[sample % answers.length];
    if (belief) yield { belief, action };
  }
}

type Outcomes = Record<Kind, Outcome>;

/** No answer to the action question is not a wrong action. */
function isGap({ belief, action }: Outcomes): boolean {
  return belief === "right" && action === "wrong";
}

/** `borrowed` holds other runs' traces, whose belief answers serve where the run has none. */
export function scoreKnowing(own: ScoredTrace[], borrowed: ScoredTrace[]): KnowingScores | null {
  const pairs = [...pairsOf(own, borrowed)];
  if (pairs.length === 0) return null;
  const tally = new Tally<Outcomes>();
  const gaps: TracePair[] = [];
  for (const { belief, action } of pairs) {
    const outcomes = { belief: belief.outcome, action: action.outcome };
    tally.add(clusterOfScored(action), outcomes);
    if (isGap(outcomes)) gaps.push({ belief: belief.id, action: action.id });
  }
  const every = (): boolean => true;
  const knows = ({ belief }: Outcomes): boolean => belief === "right";
  return {
    belief: tally.rate(every, knows),
    action: tally.rate(every, ({ action }) => action === "right"),
    gap: tally.rate(every, isGap),
    gapWhereKnown: tally.rate(knows, isGap),
    gaps,
    beliefFacets: filterFor("belief", pairs),
    actionFacets: filterFor("action", pairs),
    beliefRuns: [...new Set(pairs.map(({ belief }) => belief.runId))],
  };
}
