import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Figures, Workbench } from "#lib/client/source.ts";
import type { Dataset, DatasetDetail } from "#lib/schema/dataset.ts";

export function useDatasets(workbench: Workbench | null): UseQueryResult<Dataset[]> {
  return useQuery({
    queryKey: ["datasets"],
    queryFn: workbench ? () => workbench.listDatasets() : skipToken,
  });
}

const POLL_MS = 1000;

/** A dataset with its audit, kept fresh while it is being checked again. */
export function useDataset(figures: Figures, id: string): UseQueryResult<DatasetDetail> {
  return useQuery({
    queryKey: ["dataset", id],
    queryFn: () => figures.getDataset(id),
    refetchInterval: ({ state }) => (state.data?.audit === null ? POLL_MS : false),
  });
}
