import clsx from "clsx";
import { X } from "lucide-react";
import { Link, useNavigation } from "#components/providers/navigation.tsx";
import { comparisonOf } from "#components/runs/addresses.ts";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { groupByDataset } from "#lib/query/run-groups.ts";
import { MAX_COMPARED_RUNS } from "#lib/schema/comparison.ts";
import type { Run } from "#lib/schema/run.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { type NamedRun, nameRuns } from "./run-names.ts";

function ChosenRun({ run: { id, name }, ids }: { run: NamedRun; ids: string[] }) {
  const others = ids.filter((other) => other !== id);
  const isBase = id === ids[0];
  return (
    <li
      className={clsx(
        "flex min-h-8 min-w-0 items-center gap-2.5 rounded-2xl border pr-1 pl-3",
        isBase ? "border-accent bg-accent-soft" : "border-line-strong bg-card",
      )}
    >
      <span className="wrap-anywhere font-semibold">{name}</span>
      {isBase ? (
        <span className="text-accent text-xs">Base</span>
      ) : (
        <Link
          href={comparisonOf([id, ...others])}
          aria-label={`Make base: ${name}`}
          className={clsx(LINK_CLASS, "shrink-0 py-1 text-muted text-xs")}
        >
          Make base
        </Link>
      )}
      <Link
        href={comparisonOf(others)}
        aria-label={`Remove ${name}`}
        className="shrink-0 rounded-full p-1.5 text-muted hover:bg-sunken hover:text-ink"
      >
        <X aria-hidden size={14} />
      </Link>
    </li>
  );
}

export function RunChoice({ all, chosen }: { all: Run[]; chosen: Run[] }) {
  const { navigate } = useNavigation();
  const ids = chosen.map((run) => run.id);
  const groups = groupByDataset(all.filter((run) => !run.archived && !ids.includes(run.id)));
  return (
    <ul aria-label="Compared runs" className="flex flex-wrap items-center gap-1.5">
      {nameRuns(chosen).map((run) => (
        <ChosenRun key={run.id} run={run} ids={ids} />
      ))}
      {groups.length > 0 && chosen.length < MAX_COMPARED_RUNS && (
        <li>
          <select
            aria-label="Add a run"
            value=""
            onChange={(event) => navigate(comparisonOf([...ids, event.target.value]))}
            className={clsx(CONTROL_CLASS, "h-8 w-36")}
          >
            <option value="">Add a run…</option>
            {groups.map(({ dataset, runs }) => (
              <optgroup key={dataset.id} label={dataset.name}>
                {runs
                  .toSorted((a, b) => compareNaturally(a.name, b.name))
                  .map((run) => (
                    <option key={run.id} value={run.id}>
                      {run.name}
                    </option>
                  ))}
              </optgroup>
            ))}
          </select>
        </li>
      )}
    </ul>
  );
}
