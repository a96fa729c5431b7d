import clsx from "clsx";
import { useKeepingArchived } from "#components/manage/show-archived.tsx";
import { Link } from "#components/providers/navigation.tsx";
import type { RunGroup } from "#lib/query/run-groups.ts";
import { countOf } from "#lib/text/wording.ts";
import { runsOfDataset } from "./addresses.ts";

export function DatasetTabs({
  groups,
  current,
}: {
  groups: RunGroup[];
  current: RunGroup | undefined;
}) {
  const keepingArchived = useKeepingArchived();
  return (
    <nav
      aria-label="Datasets with runs"
      className="mr-auto flex min-w-0 flex-wrap items-center gap-1.5 max-sm:w-full"
    >
      <span className="mr-1 text-muted max-sm:hidden">Dataset</span>
      {groups.map((group) => (
        <Link
          key={group.dataset.id}
          href={keepingArchived(runsOfDataset(group.dataset.id))}
          aria-current={group === current ? "true" : undefined}
          className={clsx(
            "flex min-w-0 items-baseline gap-2 rounded-full border px-3 py-1",
            group === current
              ? "border-accent bg-accent-soft font-semibold"
              : "border-line-strong bg-card hover:bg-sunken",
          )}
        >
          <span className="truncate">{group.dataset.name}</span>{" "}
          <span className="shrink-0 font-normal text-muted text-xs">
            {countOf(group.runs.length, "run")}
          </span>
        </Link>
      ))}
    </nav>
  );
}
