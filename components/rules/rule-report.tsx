import { type ReactNode, useState } from "react";
import { Dialog } from "#components/ui/dialog.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { BANK_SIZE } from "#lib/query/rules/bank.ts";
import { conflictsOf } from "#lib/query/rules/examples.ts";
import { takesBeliefAsGiven } from "#lib/query/rules/figures.ts";
import type { GeneralRule } from "#lib/query/rules/grouping.ts";
import { everFails, soundnessOf } from "#lib/query/rules/holding.ts";
import { countOf } from "#lib/text/wording.ts";
import { DepthTable, useRuleFigures } from "./bank-figures.tsx";
import { ConflictExample, Counterexample } from "./example-view.tsx";
import { describeHolding, SoundnessMark, Working } from "./holding.tsx";
import { useBank } from "./use-bank.ts";

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </div>
  );
}

function Conflicts({ rule, rivals }: RuleReportProps) {
  const { data: conflicts } = useBank("conflicts", [rule, ...rivals], (bank) =>
    conflictsOf(bank, rule, rivals),
  );
  const [shown, setShown] = useState<GeneralRule | null>(null);
  if (!conflicts) return <Working />;
  const others = countOf(rivals.filter(({ key }) => key !== rule.key).length, "other rule");
  if (conflicts.length === 0) return <p className="text-muted">None with the {others} tried.</p>;
  return (
    <>
      <ul className="grid max-h-80 gap-2 overflow-y-auto">
        {conflicts.map(({ rival, stories }) => (
          <li key={rival.key}>
            <span className="font-serif">{rival.key}</span>{" "}
            <span className="whitespace-nowrap text-muted text-xs">
              In {stories} of {BANK_SIZE} stories.{" "}
              <button type="button" className={LINK_CLASS} onClick={() => setShown(rival)}>
                Example
              </button>
            </span>
          </li>
        ))}
      </ul>
      {shown && (
        <Dialog
          wide
          title="Two rules in conflict"
          description="They cannot both be right about this story."
          onClose={() => setShown(null)}
        >
          <ConflictExample rule={rule} rival={shown} />
        </Dialog>
      )}
    </>
  );
}

interface RuleReportProps {
  rule: GeneralRule;
  rivals: GeneralRule[];
}

/** How a rule fares on generated stories, whoever wrote it. */
export function RuleReport({ rule, rivals }: RuleReportProps) {
  const figures = useRuleFigures(rule, true);
  if (!figures) return <Working>{`Trying it on ${BANK_SIZE} generated stories…`}</Working>;
  const hasCounterexample = everFails(figures);
  const conflicts = (
    <Section title="Conflicts">
      <Conflicts key={rule.key} rule={rule} rivals={rivals} />
    </Section>
  );
  return (
    <div className="grid grid-cols-1 gap-x-8 gap-y-4 xl:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-3">
        <p>
          <SoundnessMark figures={figures} /> ·{" "}
          <span className="text-muted">{describeHolding(figures)}.</span>
        </p>
        {soundnessOf(figures) === "exceptions" && (
          <p className="text-muted text-xs">
            It holds in all {figures.holdsPlainly.n} plain stories in which it applies. It fails
            only where somebody is told something, watches in secret or does not notice.
          </p>
        )}
        <DepthTable figures={figures} />
        {takesBeliefAsGiven(rule.logic) && (
          <Notice>
            This rule takes a belief as given. The engine supplies the true one, so these answers
            are not the rule's own work.
          </Notice>
        )}
        {hasCounterexample && conflicts}
      </div>
      {hasCounterexample ? (
        <Section title="Shortest counterexample found">
          <Counterexample rule={rule} />
        </Section>
      ) : (
        conflicts
      )}
    </div>
  );
}
