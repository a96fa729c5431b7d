import clsx from "clsx";
import { Check, Minus, TriangleAlert, X } from "lucide-react";
import type { GeneralRule } from "#lib/query/rules/grouping.ts";
import { type Holding, ruleHolding, soundnessOf } from "#lib/query/rules/holding.ts";
import { formatCount } from "#lib/text/wording.ts";
import { useBank } from "./use-bank.ts";

const SOUNDNESS = {
  correct: { Icon: Check, title: "Correct", colour: "text-good" },
  exceptions: { Icon: TriangleAlert, title: "Has exceptions", colour: "text-warn" },
  unsound: { Icon: X, title: "Unsound", colour: "text-bad" },
  untested: { Icon: Minus, title: "Untested", colour: "text-muted" },
};

export function useHolding(rule: GeneralRule, isUrgent = false): Holding | undefined {
  return useBank("holding", [rule], (bank) => ruleHolding(bank, rule), { isUrgent }).data;
}

export function Working({ children = "Trying…" }: { children?: string }) {
  return <span className="text-muted text-xs">{children}</span>;
}

export function SoundnessMark({ figures }: { figures: Holding }) {
  const { Icon, title, colour } = SOUNDNESS[soundnessOf(figures)];
  return (
    <strong className={clsx("whitespace-nowrap font-semibold", colour)}>
      <Icon aria-hidden strokeWidth={3} className="mr-1 inline size-3" />
      {title}
    </strong>
  );
}

export function describeHolding({ holds: { hits, n } }: Pick<Holding, "holds">): string {
  if (n === 0) return "Applies in no generated story";
  return `Holds in ${formatCount(hits)} of ${formatCount(n)} generated stories`;
}
