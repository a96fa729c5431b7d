// The long reads as the routes ask for them. The index says how many traces each would go over.

import { TWIN_FACET } from "#lib/query/probes/scored-trace.ts";
import { LINK_FACET } from "#lib/query/traces/facets.ts";
import { ARCHIVED_TOO } from "#lib/query/traces/filter.ts";
import type { Comparison } from "#lib/schema/comparison.ts";
import type { ProbeScores } from "#lib/schema/probes/probe-scores.ts";
import type { RuleGroupDetail, RuleLibrary } from "#lib/schema/rules/rule-library.ts";
import type { Store } from "#lib/server/store/store.ts";
import { withMatcher } from "#lib/server/traces/index/matcher.ts";
import { readAside } from "./read-aside.ts";

/** Of these runs, or else of all, the traces that have any of these facets. */
function countTraces(store: Store, keys: string[], run?: string[]): Promise<number> {
  const filter = { q: "", facets: { ...ARCHIVED_TOO.facets, ...(run && { run }) } };
  return withMatcher(store, filter, async (matcher) => {
    const having = keys.map((key) => matcher.index.having(key, () => true));
    return having.reduce((all, next) => all.or(next)).and(await matcher.matches()).size;
  });
}

export async function readProbeScores(store: Store, runs: string[]): Promise<ProbeScores[]> {
  const scored = await countTraces(store, [LINK_FACET, TWIN_FACET], runs);
  return readAside(store, scored, "getProbeScores", runs, scored === 0);
}

export async function readComparison(store: Store, runs: string[]): Promise<Comparison> {
  return readAside(store, await countTraces(store, ["run"], runs), "compareStoredRuns", runs);
}

export async function readRuleLibrary(store: Store, archived?: boolean): Promise<RuleLibrary> {
  return readAside(store, await countTraces(store, ["wrote"]), "getRuleLibrary", archived ?? false);
}

export async function readRuleGroup(
  store: Store,
  key: string,
  archived?: boolean,
): Promise<RuleGroupDetail> {
  return readAside(
    store,
    await countTraces(store, ["wrote"]),
    "getRuleGroup",
    key,
    archived ?? false,
  );
}
