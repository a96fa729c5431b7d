import { Counterexample } from "#components/rules/example-view.tsx";
import { describeHolding, useHolding, Working } from "#components/rules/holding.tsx";
import { RevealedContext } from "#components/trace/revealed.ts";
import { useAnalysis } from "#components/trace/use-reading.ts";
import { type GeneralRule, groupRule } from "#lib/query/rules/grouping.ts";
import { everFails } from "#lib/query/rules/holding.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { ALL_REVEALED } from "./beats.ts";

function Findings({ rule }: { rule: GeneralRule }) {
  const figures = useHolding(rule, true);
  if (!figures) return <Working>Trying it on generated stories…</Working>;
  return (
    <>
      <p className="font-semibold">
        {describeHolding(figures)}. {everFails(figures) ? "Here it fails:" : "None refutes it."}
      </p>
      {everFails(figures) && <Counterexample rule={rule} />}
    </>
  );
}

/** One of a trace's rules, with the shortest story in which it is wrong. */
export function Refutation({ trace, index }: { trace: TraceRecord; index: number }) {
  const text = trace.rules[index]?.text ?? "";
  const group = groupRule(text, useAnalysis(trace).world);
  return (
    <section
      aria-label="Counterexample"
      className="grid shrink-0 items-start gap-x-8 gap-y-3 lg:grid-cols-[2fr_3fr]"
    >
      <blockquote className="wrap-anywhere rounded-xl border border-accent bg-accent-soft p-4 font-serif text-xl">
        {text}
      </blockquote>
      <div className="flex min-w-0 flex-col gap-1">
        <RevealedContext value={ALL_REVEALED}>
          {group.logic ? <Findings rule={group} /> : "The checker cannot read this rule."}
        </RevealedContext>
      </div>
    </section>
  );
}
