import { useMutation, useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Card } from "#components/ui/card.tsx";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import { storeConvention } from "#lib/client/trace-queries.ts";
import { ConventionName } from "#lib/schema/convention.ts";
import type { DatasetDetail } from "#lib/schema/dataset.ts";
import { CONVENTIONS } from "#lib/story/conventions.ts";
import { countOf } from "#lib/text/wording.ts";

function Assumptions({ name, items }: { name: ConventionName; items: number }) {
  const { title, assumptions } = CONVENTIONS[name];
  return (
    <div>
      <h3 className="font-semibold">
        {title} <span className="font-normal text-muted">for {countOf(items, "question")}</span>
      </h3>
      <ul className="mt-1 gap-x-8 text-[13px] xl:columns-2">
        {assumptions.map((assumption) => (
          <li key={assumption} className="ml-4 list-disc break-inside-avoid py-0.5">
            {assumption}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The assumptions under which the engine reads a dataset. Its owner may choose others. */
export function ConventionCard({ dataset }: { dataset: DatasetDetail }) {
  const workbench = useOwnersWorkbench();
  const queryClient = useQueryClient();
  const change = useMutation({
    mutationFn: async (convention: ConventionName | null) => {
      if (workbench) await storeConvention(workbench, queryClient, dataset.id, convention);
    },
  });
  const chosen = change.isPending ? change.variables : dataset.convention;
  const origin = chosen === null ? "Chosen from each story's wording" : "Set by the owner";

  const picker = (
    <select
      aria-label="Convention"
      value={chosen ?? ""}
      disabled={change.isPending}
      onChange={(event) => change.mutate(ConventionName.safeParse(event.target.value).data ?? null)}
      className={clsx(CONTROL_CLASS, "h-7")}
    >
      <option value="">From each story's wording</option>
      {ConventionName.options.map((name) => (
        <option key={name} value={name}>
          {CONVENTIONS[name].title}
        </option>
      ))}
    </select>
  );

  return (
    <Card title="Convention" aside={workbench ? picker : origin}>
      <div className="flex flex-col gap-3 px-4 pb-3">
        {change.error && <Problem>{change.error.message}</Problem>}
        {change.isPending || !dataset.audit ? (
          <ProgressBar progress={null} waiting="Checking the dataset and its runs again" />
        ) : (
          dataset.audit.conventions.map((used) => <Assumptions key={used.name} {...used} />)
        )}
        {dataset.audit?.conventions.length === 0 && (
          <p>None is in use, since the belief engine could not read these stories.</p>
        )}
        <p className="text-muted text-xs">
          A convention is the assumptions that turn a story's events into beliefs. Choosing another
          checks the dataset and its runs again; published answers and people's labels stay.
        </p>
      </div>
    </Card>
  );
}
