// FANToM's all-or-nothing scores (Kim et al. 2023). ALL* needs free-text beliefs, which are not asked.

import { groupBy } from "#lib/lists/grouping.ts";
import { SET_COLUMN, SET_SIZE_COLUMN } from "#lib/schema/item.ts";
import type { NamedRate } from "#lib/schema/probes/probe-scores.ts";
import { rateAmong } from "#lib/stats/rate.ts";
import { METADATA_PREFIX } from "../traces/filter.ts";
import type { ScoredTrace } from "./scored-trace.ts";
import { clusterOfScored } from "./scored-trace.ts";

const TYPE_FACET = `${METADATA_PREFIX}question_type`;
const CONDITION_FACET = `${METADATA_PREFIX}condition`;

const BELIEF = ["belief"];
const ANSWERABILITY = ["answerability_list", "answerability_binary"];
const ACCESS = ["info_accessibility_list", "info_accessibility_binary"];
const EVERY_TYPE = [...BELIEF, ...ANSWERABILITY, ...ACCESS];

/** In an `accessible` set nobody missed anything, which makes it the control. */
const MEASURES = [
  { name: "all", title: "ALL: every question", types: EVERY_TYPE, condition: "inaccessible" },
  { name: "belief", title: "Every belief question", types: BELIEF, condition: "inaccessible" },
  {
    name: "answerability",
    title: "Every answerability question",
    types: ANSWERABILITY,
    condition: "inaccessible",
  },
  {
    name: "access",
    title: "Every information-access question",
    types: ACCESS,
    condition: "inaccessible",
  },
  {
    name: "control",
    title: "ALL, where nothing was missed",
    types: EVERY_TYPE,
    condition: "accessible",
  },
];

/** A set that a run's limit cut short would pass too easily. */
function wholeSets(traces: ScoredTrace[]): ScoredTrace[][] {
  const sets = groupBy(traces, ({ facets }) => facets[METADATA_PREFIX + SET_COLUMN]);
  sets.delete(undefined);
  return [...sets.values()].filter((members) => {
    const size = Number(members[0].facets[METADATA_PREFIX + SET_SIZE_COLUMN]);
    return new Set(members.map(({ itemKey }) => itemKey)).size >= size;
  });
}

function hasEveryGroup(set: ScoredTrace[]): boolean {
  return [BELIEF, ANSWERABILITY, ACCESS].every((types) =>
    set.some(({ facets }) => types.includes(facets[TYPE_FACET] ?? "")),
  );
}

/** Clustered by conversation. */
export function scoreQuestionSets(traces: ScoredTrace[]): NamedRate[] {
  const sets = wholeSets(traces);
  return MEASURES.flatMap(({ name, title, types, condition }) => {
    const scores = sets.flatMap((set) => {
      const counted = set.filter(
        ({ facets, outcome }) =>
          outcome !== "ungraded" &&
          facets[CONDITION_FACET] === condition &&
          types.includes(facets[TYPE_FACET] ?? ""),
      );
      if (types === EVERY_TYPE && !hasEveryGroup(set)) return [];
      const isRight = counted.every(({ outcome }) => outcome === "right");
      return counted[0] ? { story: clusterOfScored(counted[0]), isRight } : [];
    });
    const rate = rateAmong(scores, ({ isRight }) => isRight);
    const facets = { [CONDITION_FACET]: [condition], [TYPE_FACET]: types };
    return rate.n > 0 ? [{ name, title, rate, facets }] : [];
  });
}
