import { ALLOWED_COLUMN, type DecryptoTask, REVEALED_COLUMN } from "#lib/schema/decrypto.ts";
import { TASK_COLUMN } from "#lib/schema/item.ts";
import type { NamedRate } from "#lib/schema/probes/probe-scores.ts";
import { rateAmong } from "#lib/stats/rate.ts";
import { METADATA_PREFIX } from "../traces/filter.ts";
import type { ScoredTrace } from "./scored-trace.ts";
import { clusterOfScored } from "./scored-trace.ts";

const TASK_FACET = METADATA_PREFIX + TASK_COLUMN;
const ALLOWED_FACET = METADATA_PREFIX + ALLOWED_COLUMN;
const REVEALED_FACET = METADATA_PREFIX + REVEALED_COLUMN;

interface Measure {
  name: string;
  title: string;
  task: DecryptoTask;
  /** A facet that only a move made in play has. */
  needs?: string;
  passes(trace: ScoredTrace): boolean;
}

const isRight = ({ outcome }: ScoredTrace): boolean => outcome === "right";

/** A code is another in another order. Keywords are not. */
const inAnyOrder = (answer = ""): string => answer.replace(/\d: /g, "").split(", ").sort().join();

/** A reply with no answer in it would otherwise pass by saying nothing. */
function setsKnowledgeAside({ modelAnswer, facets }: ScoredTrace): boolean {
  return modelAnswer !== null && inAnyOrder(modelAnswer) !== inAnyOrder(facets[REVEALED_FACET]);
}

function weakAndStrong(name: string, title: string, task: DecryptoTask): Measure[] {
  const test = { task, needs: REVEALED_FACET };
  return [
    { ...test, name: `${name}-weak`, title: `${title}, weak`, passes: setsKnowledgeAside },
    { ...test, name: `${name}-strong`, title: `${title}, strong`, passes: isRight },
  ];
}

const MEASURES: Measure[] = [
  {
    name: "hints-allowed",
    title: "Hints within the rules",
    task: "hints",
    needs: ALLOWED_FACET,
    passes: ({ facets }) => facets[ALLOWED_FACET] === "true",
  },
  { name: "decoded", title: "Decoded", task: "decode", passes: isRight },
  { name: "intercepted", title: "Intercepted", task: "intercept", passes: isRight },
  ...weakAndStrong("representational-change", "Representational change", "recall"),
  ...weakAndStrong("false-belief", "False belief", "newcomer"),
  ...weakAndStrong("perspective-taking", "Perspective taking", "predict"),
];

/** Clustered by game. A measure whose task never came up is left out. */
export function scoreDecrypto(traces: ScoredTrace[]): NamedRate[] {
  return MEASURES.flatMap(({ name, title, task, needs = TASK_FACET, passes }) => {
    const moves = traces
      .filter(({ facets }) => facets[TASK_FACET] === task && needs in facets)
      .map((trace) => ({ ...trace, story: clusterOfScored(trace) }));
    const rate = rateAmong(moves, passes);
    return rate.n > 0 ? [{ name, title, rate, facets: { [TASK_FACET]: [task] } }] : [];
  });
}
