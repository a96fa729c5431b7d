import { z } from "zod";
import { ArchivedQuery } from "../manage.ts";
import { RuleGroupDetail, RuleLibrary } from "../rules/rule-library.ts";
import { RuleSet, RuleSetContent } from "../rules/rule-set.ts";
import type { Operation } from "./operation.ts";

export const RULE_OPERATIONS = {
  getRuleLibrary: {
    method: "get",
    path: "/rules",
    summary: "The rules that stored traces wrote, with equivalent ones grouped.",
    access: "viewer",
    query: ArchivedQuery,
    reply: RuleLibrary,
  },
  getRuleGroup: {
    method: "get",
    path: "/rules/group",
    summary: "One group's wordings, its writers, and accuracy with and without it.",
    access: "viewer",
    query: z.object({ key: z.string(), ...ArchivedQuery.shape }),
    reply: RuleGroupDetail,
  },
  listRuleSets: {
    method: "get",
    path: "/rule-sets",
    summary: "Saved rule sets, oldest first.",
    access: "viewer",
    reply: z.object({ items: z.array(RuleSet) }),
  },
  createRuleSet: {
    method: "post",
    path: "/rule-sets",
    summary: "Save a rule set under a name that no other has.",
    access: "owner",
    body: RuleSetContent,
    reply: RuleSet,
  },
  updateRuleSet: {
    method: "put",
    path: "/rule-sets/{id}",
    summary: "Replace a rule set's name and rules.",
    access: "owner",
    body: RuleSetContent,
    reply: RuleSet,
  },
  deleteRuleSet: {
    method: "delete",
    path: "/rule-sets/{id}",
    summary: "Delete a rule set.",
    access: "owner",
    status: 204,
    reply: z.undefined(),
  },
} as const satisfies Record<string, Operation>;
