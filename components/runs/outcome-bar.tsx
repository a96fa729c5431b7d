import clsx from "clsx";
import { wholePercent } from "#components/charts/rate-text.ts";
import { Link } from "#components/providers/navigation.tsx";
import { formatCount } from "#components/ui/format.ts";
import { OUTCOME_TITLES, Outcome } from "#lib/schema/record.ts";
import type { Run } from "#lib/schema/run.ts";
import { tracesOfRun } from "./addresses.ts";

const FILLS: Record<Outcome, string> = {
  right: "bg-good text-card",
  wrong: "bg-wrong",
  "no-answer":
    "bg-line bg-[repeating-linear-gradient(135deg,var(--color-line-strong)_0_2px,transparent_2px_5px)]",
  ungraded: "border border-line-strong border-dashed",
};

export function OutcomeLegend({ runs }: { runs: Run[] }) {
  const hasUngraded = runs.some((run) => run.summary.outcomes.ungraded > 0);
  const outcomes = Outcome.options.filter((outcome) => outcome !== "ungraded" || hasUngraded);
  return (
    <span className="flex gap-3 whitespace-nowrap">
      {outcomes.map((outcome) => (
        <span key={outcome} className="flex items-center gap-1.5">
          <span className={clsx("size-2.5 rounded-xs", FILLS[outcome])} />
          {OUTCOME_TITLES[outcome]}
        </span>
      ))}
    </span>
  );
}

/** A run's traces by outcome. Each part shows its count where that fits, and opens its traces. */
export function OutcomeBar({ run }: { run: Run }) {
  const { outcomes, traces } = run.summary;
  return (
    <div className="flex h-5 gap-px">
      {Outcome.options.map((outcome) => {
        const count = outcomes[outcome];
        if (count === 0) return null;
        const share = `${formatCount(count)} of ${formatCount(traces)}`;
        const description = `${OUTCOME_TITLES[outcome]}: ${share} (${wholePercent(count / traces)}%)`;
        return (
          <Link
            key={outcome}
            href={tracesOfRun(run.id, { outcome: [outcome] })}
            title={description}
            aria-label={description}
            style={{ flexGrow: count }}
            className={clsx(
              "@container min-w-1 basis-0 text-center text-[11px] tabular-nums leading-5",
              "first:rounded-l-sm last:rounded-r-sm hover:outline-2 hover:outline-ink",
              FILLS[outcome],
            )}
          >
            <span className="@max-[1.5rem]:hidden">{formatCount(count)}</span>
            <span className="lowercase @max-[6rem]:hidden"> {OUTCOME_TITLES[outcome]}</span>
          </Link>
        );
      })}
    </div>
  );
}
