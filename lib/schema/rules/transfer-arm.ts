import { z } from "zod";
import { Named } from "../named.ts";

/** What a producer's rules are held against. */
export const Control = z.enum(["none", "generic", "other", "masked"]);
export type Control = z.infer<typeof Control>;

export const ArmKind = z.enum(["rules", ...Control.options]);
export type ArmKind = z.infer<typeof ArmKind>;

export const ARM_TITLES: Record<ArmKind, string> = {
  rules: "rules",
  none: "no rules",
  generic: "a generic rule",
  other: "another item's rules",
  masked: "masked rules",
};

export const RuleSource = z.object({
  kind: z.enum(["run", "set"]),
  id: z.string(),
  name: z.string(),
  model: z.string().nullable(),
});
export type RuleSource = z.infer<typeof RuleSource>;

/** A run's part in a transfer experiment. The experiment is the runs that name it, and no more. */
export const TransferArm = z.object({
  experiment: Named,
  kind: ArmKind,
  source: RuleSource.nullable().describe("`null` in the controls that all producers share."),
});
export type TransferArm = z.infer<typeof TransferArm>;

/** Masked rules follow the rules, since the two prompts are alike up to the first mask. */
const OWN_ARMS: Record<RuleSource["kind"], ArmKind[]> = {
  run: ["rules", "masked", "other"],
  // Every item has the same rules, so none has others to lend.
  set: ["rules", "masked"],
};

/** An experiment's arms, in the order in which each item is put to them. */
export function armsFor(sources: RuleSource[]): Omit<TransferArm, "experiment">[] {
  return [
    { kind: "none", source: null },
    { kind: "generic", source: null },
    ...sources.flatMap((source) => OWN_ARMS[source.kind].map((kind) => ({ kind, source }))),
  ];
}

export function armTitle({ kind, source }: Pick<TransferArm, "kind" | "source">): string {
  return source ? `${ARM_TITLES[kind]} from ${source.name}` : ARM_TITLES[kind];
}

/** The metadata column that says what a trace's prompt held of a producer's rules. */
export const GIVEN_COLUMN = "rules_given";

/** The metadata column that names the trace in which the rules were written. */
export const WRITTEN_IN_COLUMN = "rules_from";

/**
 * The producer's own rules are `leaking` or `clean`. A control made from them is `changed`, or
 * `unchanged` where it comes to the same text. Either is `missing` where there were no rules.
 */
export type Given = "leaking" | "clean" | "changed" | "unchanged" | "missing";
