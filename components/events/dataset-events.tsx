import { ModelJobForm } from "#components/models/model-job-form.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import type { DatasetDetail } from "#lib/schema/dataset.ts";

/** Offered only where the engine leaves some of a dataset's questions unanswered. */
export function DatasetEvents({ dataset: { id, audit, proposing } }: { dataset: DatasetDetail }) {
  const workbench = useOwnersWorkbench();
  const isAllDerived = audit !== null && audit.derived.hits === audit.derived.n;
  if (!workbench || (isAllDerived && !proposing)) return null;
  return (
    <details open={proposing !== null || undefined} className="rounded-xl border bg-card px-4 py-2">
      <summary className="w-fit text-muted hover:text-ink">
        Have a model propose events for the stories that the engine cannot read
      </summary>
      <div className="flex max-w-xl flex-col gap-3 py-2">
        <p>
          Lanes and checks then follow its events, and say so. Correct them from any trace of the
          story. Stories that already have events keep them.
        </p>
        <ModelJobForm
          workbench={workbench}
          action="Propose events"
          earlier={proposing}
          limit={{ label: "Stories", initial: "" }}
          start={(request) => workbench.proposeEvents({ ...request, dataset: id })}
        />
      </div>
    </details>
  );
}
