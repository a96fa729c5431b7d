import { useMutation, useQueryClient } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import { useEffect, useState } from "react";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { storeConvention } from "#lib/client/trace-queries.ts";
import { ConventionName } from "#lib/schema/convention.ts";
import { toFailure } from "#lib/schema/errors.ts";
import type { Progress } from "#lib/schema/progress.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { CONVENTIONS } from "#lib/story/conventions.ts";

const ProgressBar = deferred(
  async () => (await import("#components/ui/progress-bar.tsx")).ProgressBar,
);

export interface ConventionActions {
  /** Checks again under another convention, storing nothing. */
  onTry: (convention: ConventionName) => void;
  /** The dataset whose convention the owner may set. */
  dataset?: TraceRecord["dataset"];
  onStored?: () => void;
}

interface WholeDatasetProps {
  dataset: TraceRecord["dataset"];
  convention: ConventionName;
  onStored: (() => void) | undefined;
}

function WholeDataset({ dataset, convention, onStored }: WholeDatasetProps) {
  const workbench = useOwnersWorkbench();
  const client = useQueryClient();
  const [progress, setProgress] = useState<Progress | null>(null);
  const { mutate, isPending, error } = useMutation({
    mutationFn: async (name: ConventionName | null) => {
      if (workbench) await storeConvention(workbench, client, dataset.id, name, setProgress);
    },
  });
  if (!workbench) return null;
  const store = (name: ConventionName | null) => mutate(name, { onSuccess: () => onStored?.() });

  return (
    <div className="mt-5 flex flex-col gap-3 border-t pt-4">
      <p role="status" className="wrap-anywhere text-muted">
        In the dataset <span className="font-medium text-ink">{dataset.name}</span>,{" "}
        {dataset.convention
          ? `every story is read under ${CONVENTIONS[dataset.convention].title}.`
          : "each story's wording decides."}{" "}
        Changing that checks all its runs again. Published answers and labels stay as they are.
      </p>
      {error && <Problem>{toFailure(error).message}</Problem>}
      {isPending && <ProgressBar progress={progress} waiting="Checking the dataset again" />}
      <div className="flex flex-wrap justify-end gap-2">
        {dataset.convention && (
          <Button disabled={isPending} onClick={() => store(null)}>
            Go by each story's wording
          </Button>
        )}
        {dataset.convention !== convention && (
          <Button disabled={isPending} onClick={() => store(convention)}>
            Use {CONVENTIONS[convention].title} for the whole dataset
          </Button>
        )}
      </div>
    </div>
  );
}

function ConventionChoices({
  convention,
  onTry,
}: {
  convention: ConventionName;
  onTry: ConventionActions["onTry"];
}) {
  // The first try waits for the checker's code, and the choice must show meanwhile.
  const [chosen, setChosen] = useState(convention);
  useEffect(() => setChosen(convention), [convention]);

  function choose(name: ConventionName): void {
    setChosen(name);
    onTry(name);
  }

  return (
    <fieldset className="mb-4 flex min-w-0 flex-wrap gap-2">
      <legend className="mb-1.5 font-medium text-xs">For this view</legend>
      {ConventionName.options.map((name) => (
        <label
          key={name}
          className="flex h-8 pointer-coarse:h-10 cursor-pointer items-center gap-2 rounded-lg border border-line-strong px-2.5 has-checked:border-accent has-checked:bg-accent-soft"
        >
          <input
            type="radio"
            name="convention"
            checked={name === chosen}
            onChange={() => choose(name)}
            className="accent-accent"
          />
          {CONVENTIONS[name].title}
        </label>
      ))}
    </fieldset>
  );
}

interface ConventionControlProps {
  convention: ConventionName;
  actions: ConventionActions | undefined;
}

export function ConventionControl({ convention, actions }: ConventionControlProps) {
  const [isOpen, setIsOpen] = useState(false);
  const { title, assumptions } = CONVENTIONS[convention];

  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        onClick={() => setIsOpen(true)}
        className="-mr-2 flex h-7 pointer-coarse:h-9 items-center gap-1 rounded-md px-2 hover:bg-sunken"
      >
        Convention: <span className="font-medium text-ink">{title}</span>
        <ChevronDown aria-hidden className="size-3.5" />
      </button>
      {isOpen && (
        <Dialog
          title="Convention"
          description="The assumptions that turn events into beliefs. Benchmarks differ in them."
          onClose={() => setIsOpen(false)}
        >
          {actions && <ConventionChoices convention={convention} onTry={actions.onTry} />}
          <h3 className="mb-1.5 font-medium text-xs">What {title} assumes</h3>
          <ul className="flex list-disc flex-col gap-1 pl-5">
            {assumptions.map((assumption) => (
              <li key={assumption}>{assumption}</li>
            ))}
          </ul>
          {actions?.dataset && (
            <WholeDataset
              dataset={actions.dataset}
              convention={convention}
              onStored={actions.onStored}
            />
          )}
        </Dialog>
      )}
    </>
  );
}
