import type { RuleGroupDetail, RuleLibrary } from "#lib/schema/rules/rule-library.ts";
import type { RuleSet, RuleSetContent } from "#lib/schema/rules/rule-set.ts";
import type { Transport } from "../transport.ts";

export interface RuleCalls {
  getRuleLibrary(archived: boolean): Promise<RuleLibrary>;
  getRuleGroup(key: string, archived: boolean): Promise<RuleGroupDetail>;
  listRuleSets(): Promise<RuleSet[]>;
  /** Without an id, it is a new set. */
  saveRuleSet(content: RuleSetContent, id?: string): Promise<RuleSet>;
  deleteRuleSet(id: string): Promise<void>;
}

export function ruleCalls({ request, perform, list, jsonBody }: Transport): RuleCalls {
  const setPath = (id: string): string => `/rule-sets/${encodeURIComponent(id)}`;
  return {
    getRuleLibrary: (archived) => request(`/rules?archived=${archived}`),
    getRuleGroup: (key, archived) =>
      request(`/rules/group?${new URLSearchParams({ key })}&archived=${archived}`),
    listRuleSets: () => list("/rule-sets"),
    saveRuleSet: (content, id) =>
      request(id ? setPath(id) : "/rule-sets", jsonBody(id ? "PUT" : "POST", content)),
    deleteRuleSet: (id) => perform(setPath(id), { method: "DELETE" }),
  };
}
