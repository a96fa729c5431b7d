import clsx from "clsx";
import type { Measure } from "#components/charts/chart-data.ts";
import { describeRate, formatInterval, formatPercent } from "#components/charts/rate-text.ts";
import { type BankFigures, type Figures, ruleFigures } from "#lib/query/rules/figures.ts";
import type { GeneralRule } from "#lib/query/rules/grouping.ts";
import type { Rate } from "#lib/schema/rate.ts";
import { formatCount } from "#lib/text/wording.ts";
import { useBank } from "./use-bank.ts";

export const MEASURES: Record<keyof Figures, Measure> = {
  holds: { hits: "hold", absent: "never applies" },
  coverage: { hits: "questions answered", absent: "no questions" },
  right: { hits: "answers right", absent: "no answers" },
};

export const HEAD_CLASS = "px-2 py-1.5 text-left font-medium text-muted text-xs";
/** Sets what is useful apart from what is correct. */
export const DIVIDED = "border-l pl-3";

/** A rate on generated stories. No traces lie behind it, so it is not a link. */
export function BankRate({ rate, measure }: { rate: Rate; measure: Measure }) {
  if (rate.value === null) return <span className="text-muted text-xs">{measure.absent}</span>;
  return (
    <span
      title={describeRate(rate, measure)}
      className="inline-grid whitespace-nowrap tabular-nums leading-4"
    >
      <span className={rate.value > 0 ? "font-semibold" : "text-muted"}>
        {formatPercent(rate.value)}
      </span>{" "}
      <span className="text-[11px] text-muted">
        {formatInterval(rate)} · n {formatCount(rate.n)}
      </span>
    </span>
  );
}

export function DepthTable({ figures }: { figures: BankFigures }) {
  const rows = [...figures.byDepth, { ...figures, depth: "All" }];
  return (
    <table className="w-full">
      <caption className="sr-only">On generated stories, by depth</caption>
      <thead>
        <tr className="text-xs">
          <td />
          <th scope="col" className="px-2 text-left font-semibold">
            Correct?
          </th>
          <th scope="colgroup" colSpan={2} className={clsx("text-left font-semibold", DIVIDED)}>
            Useful?
          </th>
        </tr>
        <tr className="align-top">
          <th scope="col" className={clsx(HEAD_CLASS, "pl-0")}>
            Depth
          </th>
          <th scope="col" className={HEAD_CLASS}>
            Stories where it holds
          </th>
          <th scope="col" className={clsx(HEAD_CLASS, DIVIDED)}>
            Questions it answers
          </th>
          <th scope="col" className={HEAD_CLASS}>
            Answers that are right
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ depth, holds, coverage, right }) => (
          <tr key={depth} className="border-t last:bg-page">
            <th scope="row" className="text-left font-medium">
              {depth}
            </th>
            <td className="px-2 py-1">
              <BankRate rate={holds} measure={MEASURES.holds} />
            </td>
            <td className={clsx("py-1", DIVIDED)}>
              <BankRate rate={coverage} measure={MEASURES.coverage} />
            </td>
            <td className="px-2 py-1">
              <BankRate rate={right} measure={MEASURES.right} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function useRuleFigures(rule: GeneralRule, isUrgent = false): BankFigures | undefined {
  return useBank("figures", [rule], (stories) => ruleFigures(stories, rule), { isUrgent }).data;
}
