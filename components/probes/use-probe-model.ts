import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import type { Workbench } from "#lib/client/source.ts";
import type { ProbeModel } from "#lib/schema/probes/probe.ts";

/** A model that this viewer can ask now. */
export interface Prober {
  workbench: Workbench;
  model: ProbeModel;
  /** The same model, if the user named it in place of the run's own. Requests pass it on. */
  standIn: ProbeModel | undefined;
}

export interface ProbeModelState {
  /** `null` while loading, for all but the owner, and while no model is at hand. */
  prober: Prober | null;
  /** Why the run's own model is not at hand. */
  reason: string | null;
  setStandIn(model: ProbeModel | null): void;
}

/** A stand-in holds for every trace of its run, until the page is closed. */
export function useProbeModel(runId: string): ProbeModelState {
  const workbench = useOwnersWorkbench();
  const client = useQueryClient();
  const own = useQuery({
    queryKey: ["run-model", runId],
    queryFn: workbench ? () => workbench.getRunModel(runId) : skipToken,
  });
  const queryKey = ["stand-in", runId];
  const named = useQuery<ProbeModel | null>({ queryKey, queryFn: skipToken, gcTime: Infinity });
  const standIn = named.data ?? undefined;
  const model = standIn ?? own.data?.model;
  return {
    prober: workbench && model ? { workbench, model, standIn } : null,
    reason: own.data?.reason ?? own.error?.message ?? null,
    setStandIn: (next) => client.setQueryData(queryKey, next),
  };
}
