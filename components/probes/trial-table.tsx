import clsx from "clsx";
import type { ReactNode } from "react";
import type { TrialResult } from "#lib/schema/probes/trace-probes.ts";
import type { Span } from "#lib/schema/record.ts";
import { control } from "#lib/strategies/trace-probes/control.ts";
import { cut } from "#lib/strategies/trace-probes/cut.ts";
import { mistake } from "#lib/strategies/trace-probes/mistake.ts";
import type { TraceProbe } from "#lib/strategies/trace-probes/probe.ts";
import { findTrial } from "#lib/strategies/trace-probes/read-trials.ts";
import type { Reasoning } from "#lib/strategies/trace-probes/reasoning.ts";
import { TRACE_PROBES } from "#lib/strategies/trace-probes/registry.ts";
import { partTitle } from "#lib/trace/part-names.ts";
import { TrialCell } from "./trial-cell.tsx";

interface TrialsProps {
  reasoning: Reasoning;
  trials: TrialResult[];
}

function placeOf({ trace }: Reasoning, span: Span, stepIndex: number | null): string {
  if (stepIndex !== null) return partTitle("step", trace.steps, stepIndex);
  const isIt = ({ call, start }: Span): boolean => call === span.call && start === span.start;
  return partTitle("rule", trace.rules, trace.rules.findIndex(isIt));
}

export function WholeTrials({ trials }: Pick<TrialsProps, "trials">) {
  return (
    <dl className="flex flex-wrap gap-x-10 gap-y-2">
      {TRACE_PROBES.map((probe) => {
        const trial = findTrial(trials, probe.name, null);
        const title = probe.summary?.title ?? probe.title;
        return (
          trial && (
            <div key={probe.name}>
              <dt className="font-medium text-xs">{title}</dt>
              <dd>
                <TrialCell probe={probe} trial={trial} place={title} />
              </dd>
            </div>
          )
        );
      })}
    </dl>
  );
}

/** A row for each rule and step. On a phone, a row's cells stack under its text. */
export function TrialTable({ reasoning, trials }: TrialsProps) {
  const isControl = ({ name }: TraceProbe): boolean =>
    TRACE_PROBES.some(({ controlledBy }) => controlledBy === name);
  const columns = TRACE_PROBES.filter(
    (probe) =>
      probe.onStep && (!isControl(probe) || trials.some((one) => one.probe === probe.name)),
  ).sort((a, b) => Number(isControl(a)) - Number(isControl(b)));

  function cellOf(probe: TraceProbe, span: Span, place: string): ReactNode {
    const isWhole = probe === cut && span === reasoning.parts.at(-1)?.span;
    const trial = isWhole
      ? findTrial(trials, control.name, null)
      : findTrial(trials, probe.name, span);
    if (!trial) return <p className="py-1 text-muted text-xs">Not asked</p>;
    return <TrialCell probe={probe} trial={trial} place={`${place}: ${probe.title}`} />;
  }

  return (
    <table className="w-full table-fixed text-left max-md:block">
      <thead className="max-md:hidden">
        <tr className="border-t align-top text-xs">
          <th className="w-[30%] px-4 py-2 font-medium">The model wrote</th>
          {columns.map(({ name, title, description }) => (
            <th
              key={name}
              className={clsx("py-2 pr-4 font-medium", name === mistake.name && "w-[26%]")}
            >
              {title}
              <span className="block font-normal text-muted">{description}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="max-md:block">
        {reasoning.parts.map(({ span, stepIndex }) => {
          const place = placeOf(reasoning, span, stepIndex);
          return (
            <tr key={span.start} className="border-t align-top max-md:block max-md:pb-2">
              <th scope="row" className="px-4 py-2 font-normal max-md:block">
                <span className="flex items-baseline gap-3">
                  <span className="min-w-12 max-w-20 shrink-0 text-muted text-xs">{place}</span>
                  <span className="wrap-anywhere font-serif text-base">{span.text}</span>
                </span>
              </th>
              {columns.map((probe) => (
                <td
                  key={probe.name}
                  className="pr-4 max-md:flex max-md:gap-3 max-md:pl-4 md:py-1.5"
                >
                  <span className="w-20 shrink-0 py-1.5 text-muted text-xs md:hidden">
                    {probe.title}
                  </span>
                  <div className="min-w-0">{cellOf(probe, span, place)}</div>
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
