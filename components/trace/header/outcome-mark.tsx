import clsx from "clsx";
import { Check, CircleDashed, type LucideIcon, Minus, X } from "lucide-react";
import { OUTCOME_TITLES, type Outcome } from "#lib/schema/record.ts";

const LOOKS: Record<Outcome, { Icon: LucideIcon; colour: string }> = {
  right: { Icon: Check, colour: "text-good" },
  wrong: { Icon: X, colour: "text-bad" },
  "no-answer": { Icon: CircleDashed, colour: "text-warn" },
  ungraded: { Icon: Minus, colour: "text-muted" },
};

/** An outcome by shape, word and colour. `compact` keeps the word for screen readers alone. */
export function OutcomeMark({ outcome, compact }: { outcome: Outcome; compact?: boolean }) {
  const { Icon, colour } = LOOKS[outcome];
  return (
    <span
      className={clsx(
        "relative inline-flex shrink-0 items-center gap-1 font-medium font-sans text-xs",
        colour,
      )}
    >
      <Icon aria-hidden strokeWidth={2.75} className="size-3.5" />
      <span className={clsx(compact && "sr-only")}>{OUTCOME_TITLES[outcome]}</span>
    </span>
  );
}
