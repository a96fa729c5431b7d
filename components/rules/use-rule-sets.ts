import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Workbench } from "#lib/client/source.ts";
import type { RuleSet } from "#lib/schema/rules/rule-set.ts";

export const RULE_SETS_KEY = ["rule-sets"];

export function useRuleSets(workbench: Workbench | null): UseQueryResult<RuleSet[]> {
  return useQuery({
    queryKey: RULE_SETS_KEY,
    queryFn: workbench ? () => workbench.listRuleSets() : skipToken,
  });
}
