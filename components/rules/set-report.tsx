import type { Bank, Work } from "#lib/query/rules/bank.ts";
import { disputedStories } from "#lib/query/rules/examples.ts";
import { setFigures } from "#lib/query/rules/figures.ts";
import type { GeneralRule, Grouping } from "#lib/query/rules/grouping.ts";
import { DepthTable } from "./bank-figures.tsx";
import { Working } from "./holding.tsx";
import { useBank } from "./use-bank.ts";

interface NumberedRule extends GeneralRule {
  number: number;
}

function* conflictingPairs(bank: Bank, rules: GeneralRule[]): Work<[number, number][]> {
  const pairs: [number, number][] = [];
  for (const [first, one] of rules.entries()) {
    for (const [second, other] of [...rules.entries()].slice(first + 1)) {
      if ((yield* disputedStories(bank, one, other)).length > 0) pairs.push([first, second]);
    }
  }
  return pairs;
}

/** How rules fare when used together. Those that cannot be run are left out. */
export function SetReport({ groups }: { groups: Grouping[] }) {
  const rules = groups.flatMap((group, index): NumberedRule[] =>
    group.logic ? [{ ...group, number: index + 1 }] : [],
  );
  const { data: figures } = useBank("set", rules, (bank) => setFigures(bank, rules), {
    isUrgent: true,
  });
  const { data: pairs } = useBank("set-conflicts", rules, (bank) => conflictingPairs(bank, rules));
  if (rules.length === 0) return null;
  if (!figures) return <Working />;
  const named = pairs?.map((pair) => pair.map((index) => rules[index]?.number).join(" and "));
  return (
    <div className="grid gap-2">
      <DepthTable figures={figures} />
      {!named && <Working>Looking for conflicts…</Working>}
      {named?.length === 0 && <p className="text-muted text-xs">No two of these rules conflict.</p>}
      {named && named.length > 0 && (
        <p className="text-bad text-xs">In conflict: rules {named.join("; ")}.</p>
      )}
    </div>
  );
}
