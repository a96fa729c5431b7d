// Apart from the library's schemas, which a shared trace would otherwise have to load.
import type { RuleStatus } from "../record.ts";

/** The keys under which rules that belong to no group are kept. */
export const UNREAD = "unread";
export const PARTICULAR = "particular";

export const UNGROUPED_TITLES: Record<string, string> = {
  [UNREAD]: "Not understood",
  [PARTICULAR]: "About one story only",
};

export const RULE_STATUS_TITLES: Record<RuleStatus, string> = {
  holds: "Holds",
  fails: "Fails",
  idle: "Never applies",
  unchecked: "Unchecked",
};

/** The `model` of the generator's reference traces. */
export const SIMULATOR = "simulator";
