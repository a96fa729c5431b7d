import clsx from "clsx";
import { Progress as Primitive } from "radix-ui";
import type { Progress } from "#lib/schema/progress.ts";
import { formatBytes, formatCount } from "#lib/text/wording.ts";

type Amount = Omit<Progress, "unit"> & { unit: string };

function describeAmount({ done, total, unit }: Amount): string {
  if (total === null && done === 0) return "";
  const amounts = total === null ? [done] : [done, total];
  if (unit === "bytes") return amounts.map(formatBytes).join(" of ");
  return `${amounts.map(formatCount).join(" of ")} ${unit}`;
}

interface ProgressBarProps {
  progress: Amount | null;
  /** Shown until the first report arrives. */
  waiting: string;
}

export function ProgressBar({ progress, waiting }: ProgressBarProps) {
  const activity = progress?.activity ?? waiting;
  const percent = progress?.total ? Math.min(100, (100 * progress.done) / progress.total) : null;
  return (
    <div className="flex min-w-0 grow flex-col gap-1">
      <p className="flex justify-between gap-3 text-muted text-xs">
        <span className="truncate">{activity}</span>
        {progress && <span className="shrink-0 tabular-nums">{describeAmount(progress)}</span>}
      </p>
      <Primitive.Root
        aria-label={activity}
        value={percent}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <Primitive.Indicator
          style={{ width: `${percent ?? 100}%` }}
          className={clsx(
            "h-full rounded-full",
            percent === null
              ? "bg-accent/35 motion-safe:animate-pulse"
              : "bg-accent motion-safe:transition-[width]",
          )}
        />
      </Primitive.Root>
    </div>
  );
}
