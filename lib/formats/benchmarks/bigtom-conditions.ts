import type { Item, Metadata } from "#lib/schema/item.ts";
import { FALSE_BELIEF, TRUE_BELIEF } from "./common/rows.ts";

const INFERENCES = ["forward_belief", "forward_action", "backward_belief"] as const;
const KINDS = ["true_belief", "false_belief", "true_control", "false_control"] as const;

export interface Condition {
  /** As the benchmark names its folder. */
  name: string;
  showsBelief: boolean;
  inference: (typeof INFERENCES)[number] | "percept_to_belief";
  kind: (typeof KINDS)[number];
}

/** What a person who has noticed the change sees, does or believes, and one who has not. */
type ByAwareness = Record<"aware" | "unaware", string>;

/** The causal template of Gandhi et al. 2023, section 3. */
export interface Template {
  /** Context, desire and first percept. */
  opening: string;
  initialBelief: string;
  event: string;
  percept: ByAwareness;
  action: ByAwareness;
  beliefQuestion: string;
  beliefAnswer: ByAwareness;
  actionQuestion: string;
  actionAnswer: ByAwareness;
  /** Stands in for the event in control conditions, and changes nothing. */
  randomEvent: string;
  randomPercept: ByAwareness;
}

export const CONDITIONS: Condition[] = [
  ...[false, true].flatMap((showsBelief) =>
    INFERENCES.flatMap((inference) => KINDS.map((kind) => ({ showsBelief, inference, kind }))),
  ),
  { showsBelief: true, inference: "percept_to_belief", kind: "true_belief" } as const,
].map((parts) => ({
  ...parts,
  name: `${Number(parts.showsBelief)}_${parts.inference}_${parts.kind}`,
}));

export function slicesOf({ showsBelief, inference, kind }: Condition): Metadata {
  return {
    question_type: inference,
    question_order: 1,
    condition: kind,
    belief: kind === "false_belief" ? FALSE_BELIEF : TRUE_BELIEF,
    initial_belief: showsBelief && inference !== "percept_to_belief" ? "stated" : "hidden",
  };
}

/** The right option comes first. */
export function itemOf(template: Template, condition: Condition): Item {
  const asksAction = condition.inference === "forward_action";
  const { aware, unaware } = asksAction ? template.actionAnswer : template.beliefAnswer;
  const choices = hasChangedMind(condition) ? [aware, unaware] : [unaware, aware];
  return {
    story: sentencesOf(template, condition).join(" "),
    question: asksAction ? template.actionQuestion : template.beliefQuestion,
    answer: hasChangedMind(condition) ? aware : unaware,
    choices,
  };
}

function hasChangedMind({ kind }: Condition): boolean {
  return kind === "true_belief";
}

function sentencesOf(template: Template, condition: Condition): string[] {
  const { showsBelief, inference, kind } = condition;
  if (inference === "percept_to_belief") return [template.opening];
  const isControl = kind.endsWith("control");
  const percepts = isControl ? template.randomPercept : template.percept;
  const percept = kind.startsWith("true") ? percepts.aware : percepts.unaware;
  const action = hasChangedMind(condition) ? template.action.aware : template.action.unaware;
  return [
    template.opening,
    ...(showsBelief ? [template.initialBelief] : []),
    isControl ? template.randomEvent : template.event,
    inference === "backward_belief" ? action : percept,
  ];
}
