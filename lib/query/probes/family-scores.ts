import { type FamilyScores, ORIGINAL_TWIN } from "#lib/schema/probes/probe-scores.ts";
import { Tally } from "#lib/stats/tally.ts";
import { FAMILY_FACET } from "../traces/facets.ts";
import { type ScoredTrace, TWIN_FACET } from "./scored-trace.ts";
import { inTwinOrder } from "./twin-kinds.ts";

interface Member {
  twin: string;
  isRight: boolean;
}

function familiesOf(traces: ScoredTrace[]): [family: string, members: Member[]][] {
  const families = new Map<string, Member[]>();
  for (const { facets, outcome } of traces) {
    const { [FAMILY_FACET]: family, [TWIN_FACET]: twin } = facets;
    if (family === undefined || twin === undefined || outcome === "ungraded") continue;
    const members = families.get(family) ?? [];
    members.push({ twin, isRight: outcome === "right" });
    families.set(family, members);
  }
  // A story with no twin beside it has not been probed.
  return [...families].filter(([, members]) => members.some((m) => m.twin !== members[0]?.twin));
}

/** A family is right only if all of its answers are, on every question and in every sample. */
export function scoreFamilies(traces: ScoredTrace[]): FamilyScores | null {
  const wholes = new Tally<{ isRight: boolean; isOriginalRight: boolean }>();
  const answers = new Tally<Member>();
  const isRight = (scored: { isRight: boolean }): boolean => scored.isRight;
  for (const [family, members] of familiesOf(traces)) {
    const originals = members.filter(({ twin }) => twin === ORIGINAL_TWIN);
    const isOriginalRight = originals.length > 0 && originals.every(isRight);
    wholes.add(family, { isRight: members.every(isRight), isOriginalRight });
    for (const member of members) answers.add(family, member);
  }
  if (wholes.kinds.length === 0) return null;
  return {
    allRight: wholes.rate(() => true, isRight),
    whereOriginalRight: wholes.rate((family) => family.isOriginalRight, isRight),
    byTwin: inTwinOrder(answers.kinds.map(({ twin }) => twin)).map((twin) => ({
      twin,
      accuracy: answers.rate((member) => member.twin === twin, isRight),
    })),
  };
}
