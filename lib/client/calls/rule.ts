import type { RuleGroupDetail, RuleLibrary } from "#lib/schema/rules/rule-library.ts";
import type { RuleSet, RuleSetContent } from "#lib/schema/rules/rule-set.ts";

export interface RuleCalls {
  getRuleLibrary(archived: boolean): Promise<RuleLibrary>;
  getRuleGroup(key: string, archived: boolean): Promise<RuleGroupDetail>;
  listRuleSets(): Promise<RuleSet[]>;
  /** Without an id, it is a new set. */
  saveRuleSet(content: RuleSetContent, id?: string): Promise<RuleSet>;
  deleteRuleSet(id: string): Promise<void>;
}

type Sender = (path: string, init?: RequestInit) => Promise<Response>;

export function ruleCalls(send: Sender): RuleCalls {
  const read = async (path: string, init?: RequestInit) => (await send(path, init)).json();
  const setPath = (id: string): string => `/rule-sets/${encodeURIComponent(id)}`;
  return {
    getRuleLibrary: (archived) => read(`/rules?archived=${archived}`),
    getRuleGroup: (key, archived) =>
      read(`/rules/group?${new URLSearchParams({ key })}&archived=${archived}`),
    listRuleSets: async () => (await read("/rule-sets")).items,
    saveRuleSet: (content, id) =>
      read(id ? setPath(id) : "/rule-sets", {
        method: id ? "PUT" : "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(content),
      }),
    deleteRuleSet: async (id) => {
      await send(setPath(id), { method: "DELETE" });
    },
  };
}
