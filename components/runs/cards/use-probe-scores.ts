import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSource } from "#components/providers/source.tsx";
import type { ProbeScores } from "#lib/schema/probes/probe-scores.ts";
import type { Run } from "#lib/schema/run.ts";

export type ScoredRun = Omit<ProbeScores, "run"> & { run: Run };

/** In the runs' order, and renewed as a run grows. Empty until they have arrived. */
export function useProbeScores(runs: Run[]): ScoredRun[] {
  const source = useSource();
  const { data = [] } = useQuery({
    queryKey: ["probe-scores", runs.map(({ id, summary }) => `${id} ${summary.traces}`).sort()],
    queryFn: () => source.getProbeScores(runs.map(({ id }) => id)),
    enabled: runs.length > 0,
    placeholderData: keepPreviousData,
  });
  return runs.flatMap((run) =>
    data.filter((scores) => scores.run === run.id).map((scores) => ({ ...scores, run })),
  );
}
