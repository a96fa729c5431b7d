import { type Clause, isHandling } from "./clause.ts";

const GOAL = /^(?:in|into|inside|to|on|onto|under|behind)$/;

/**
 * Parts "puts the key in the drawer and the wallet in the bag" into two clauses.
 * The wallet has been read as a second place, beside the drawer.
 */
export function withGapsFilled(clause: Clause): Clause[] {
  const at = clause.adjuncts.findIndex(({ phrases }) => phrases.length > 1);
  const [goal, ...rest] = at < 0 ? [] : clause.adjuncts.slice(at);
  if (!goal || !isHandling(clause) || clause.passive || clause.objects.length === 0)
    return [clause];
  if (!GOAL.test(goal.preposition) || !GOAL.test(rest[0]?.preposition ?? "")) return [clause];
  const adjuncts = [
    ...clause.adjuncts.slice(0, at),
    { ...goal, phrases: goal.phrases.slice(0, 1) },
  ];
  const second: Clause = {
    ...clause,
    link: "",
    subject: [],
    gapped: true,
    objects: goal.phrases.slice(1),
    adjuncts: rest,
  };
  return [{ ...clause, adjuncts }, ...withGapsFilled(second)];
}
