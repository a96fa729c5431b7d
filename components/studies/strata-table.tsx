import { useRuns } from "#components/runs/use-runs.ts";
import type { Stratum } from "#lib/schema/study/study.ts";
import { compareNaturally, formatCount } from "#lib/text/wording.ts";
import { stratumTitle } from "./sample-text.ts";

export function StrataTable({ strata }: { strata: Stratum[] }) {
  const runNames = new Map(useRuns().data?.map(({ id, name }) => [id, name]));
  if (strata.length < 2) return null;
  const rows = strata
    .map((stratum) => ({ ...stratum, title: stratumTitle(stratum.key, runNames) }))
    .sort((a, b) => compareNaturally(a.title, b.title));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
    <section aria-label="Groups" tabIndex={0} className="max-h-72 overflow-y-auto">
      <table className="w-full text-[13px]">
        <thead className="sticky top-0 bg-card text-muted text-xs">
          <tr className="*:pb-1 *:font-normal">
            <th className="text-left">Group</th>
            <th className="pl-3 text-right">Drawn</th>
            <th className="pl-3 text-right">From</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, title, drawn, population }) => (
            <tr key={key} className="border-t align-baseline *:py-1">
              <td className="wrap-anywhere">{title}</td>
              <td className="pl-3 text-right font-medium tabular-nums">{formatCount(drawn)}</td>
              <td className="pl-3 text-right text-muted tabular-nums">{formatCount(population)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
