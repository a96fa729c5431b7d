import { useParam } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import type { Run } from "#lib/schema/run.ts";
import { FEATURED_ID, PUBLISHED_PARAM } from "./addresses.ts";

/** For an owner with no runs but the demo's. It opens the dialog of the page's `PublishedButton`. */
export function PublishedOffer({ runs }: { runs: Run[] }) {
  const isOwner = useOwnersWorkbench() !== null;
  const [, open] = useParam(PUBLISHED_PARAM);
  if (!isOwner || runs.some(({ origin }) => origin !== "demo")) return null;
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 rounded-xl border bg-card px-4 py-3">
      <p className="min-w-0 grow basis-80">
        <span className="block font-semibold">
          Does reinforcement learning teach a model to track beliefs?
        </span>{" "}
        <span className="text-muted">
          Check the published Hi-ToM runs of Qwen2.5, 0.5B to 7B, before and after GRPO.
        </span>
      </p>
      <Button tone={runs.length === 0 ? "primary" : undefined} onClick={() => open(FEATURED_ID)}>
        Get the published runs
      </Button>
    </div>
  );
}
