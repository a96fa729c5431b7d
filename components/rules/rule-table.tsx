import clsx from "clsx";
import type { ReactNode } from "react";
import { ACCURACY } from "#components/charts/chart-data.ts";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { listHref } from "#components/trace/trace-address.ts";
import { takesBeliefAsGiven } from "#lib/query/rules/figures.ts";
import { usageFilters } from "#lib/query/rules/usage.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { AddButton } from "./add-button.tsx";
import { useRulesHref } from "./addresses.ts";
import { BankRate, DIVIDED, HEAD_CLASS, MEASURES, useRuleFigures } from "./bank-figures.tsx";
import type { LibraryRule, WordedRule } from "./catalogue.ts";
import { SoundnessMark, Working } from "./holding.tsx";
import type { SetDraft } from "./use-set-draft.ts";

/** On a phone, a row's cells wrap under its rule, each with its column's name. */
const CELL =
  "px-2 py-2 max-md:pr-1 max-md:py-1 max-md:before:block max-md:before:text-[11px] max-md:before:text-muted max-md:before:content-[attr(data-name)]";

export function CopyMark({ children }: { children: ReactNode }) {
  return (
    <span className="whitespace-nowrap rounded bg-warn-soft px-1.5 py-0.5 font-sans text-warn text-xs">
      {children}
    </span>
  );
}

function Provenance({ group: { written, wordings, runs, copies } }: { group: LibraryRule }) {
  return (
    <>
      <span>
        {countOf(written, "time")}, {countOf(wordings, "wording")}, {countOf(runs.length, "run")}
      </span>
      {copies > 0 && <CopyMark>{formatCount(copies)} copied from the prompt</CopyMark>}
    </>
  );
}

function RuleRow({ rule, draft }: { rule: LibraryRule | WordedRule; draft: SetDraft }) {
  const rulesHref = useRulesHref();
  const figures = useRuleFigures(rule);
  const group = "written" in rule ? rule : null;
  const depths = figures?.byDepth.flatMap(({ depth, coverage }) =>
    coverage.hits > 0 ? depth : [],
  );
  const title = rule.wording ?? rule.key;
  return (
    <tr className="relative border-t align-top max-md:grid max-md:grid-cols-3 max-md:pb-2 max-md:pl-2">
      <th
        scope="row"
        className="py-2 pr-3 pl-4 text-left font-normal max-md:col-span-full max-md:pr-12 max-md:pl-2"
      >
        <Link
          href={rulesHref(group ? { group: rule.key } : { try: title }, draft.id)}
          className="wrap-anywhere font-serif text-base hover:underline"
        >
          {title}
        </Link>
        <div className="flex flex-wrap items-baseline gap-x-3 text-muted text-xs">
          {group && <Provenance group={group} />}
          {depths && depths.length > 0 && <span>Answers at depth {depths.join(", ")}</span>}
          {takesBeliefAsGiven(rule.logic) && (
            <span className="italic">Takes the belief as given</span>
          )}
        </div>
      </th>
      <td className="px-2 py-2 max-md:col-span-full max-md:py-1">
        {figures ? (
          <span className="inline-grid items-baseline gap-x-2 whitespace-nowrap leading-4 max-md:grid-flow-col">
            <SoundnessMark figures={figures} />
            <span className="text-[11px] text-muted tabular-nums">
              {figures.holds.n > 0
                ? `${figures.holds.hits} of ${figures.holds.n}`
                : MEASURES.holds.absent}
            </span>
          </span>
        ) : (
          <Working />
        )}
      </td>
      <td data-name="Answers" className={clsx(CELL, "md:border-l md:pl-3")}>
        {figures && <BankRate rate={figures.coverage} measure={MEASURES.coverage} />}
      </td>
      <td data-name="Right" className={CELL}>
        {figures && <BankRate rate={figures.right} measure={MEASURES.right} />}
      </td>
      {group && (
        <td data-name="In traces" className={CELL}>
          <RateFigure
            point={{
              title: "Traces that wrote it",
              rate: group.accuracy,
              measure: ACCURACY,
              href: listHref(usageFilters(group.key, group.runs).wrote),
            }}
          />
        </td>
      )}
      <td className="top-0 right-0 py-1.5 pr-2 text-right max-md:absolute">
        {rule.wording && (
          <AddButton isCompact ruleKey={rule.key} wording={rule.wording} draft={draft} />
        )}
      </td>
    </tr>
  );
}

export function RuleTable({
  rules,
  draft,
}: {
  rules: LibraryRule[] | WordedRule[];
  draft: SetDraft;
}) {
  const hasTraces = rules.some((rule) => "written" in rule);
  const head = clsx(HEAD_CLASS, "w-28");
  return (
    <table className="w-full max-md:block">
      <thead className="top-0 z-10 bg-card shadow-[0_1px_var(--color-line)] max-md:sr-only md:sticky">
        <tr className="text-left text-xs *:pt-1.5">
          <td />
          <th scope="col" className="px-2 font-semibold">
            Correct?
          </th>
          <th
            scope="colgroup"
            colSpan={hasTraces ? 4 : 3}
            className={clsx("font-semibold", DIVIDED)}
          >
            Useful?
          </th>
        </tr>
        <tr className="align-top">
          <th scope="col" className={clsx(HEAD_CLASS, "pl-4")}>
            Rule
          </th>
          <th scope="col" className={head}>
            Stories where it holds
          </th>
          <th scope="col" className={clsx(head, DIVIDED)}>
            Questions it answers
          </th>
          <th scope="col" className={head}>
            Answers that are right
          </th>
          {hasTraces && (
            <th scope="col" className={head}>
              Accuracy of its traces
            </th>
          )}
          <th scope="col" className="w-11">
            <span className="sr-only">Set</span>
          </th>
        </tr>
      </thead>
      <tbody className="max-md:block">
        {rules.map((rule) => (
          <RuleRow key={rule.key} rule={rule} draft={draft} />
        ))}
      </tbody>
    </table>
  );
}
