import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Workbench } from "#lib/client/source.ts";
import type { Dataset } from "#lib/schema/dataset.ts";

export function useDatasets(workbench: Workbench | null): UseQueryResult<Dataset[]> {
  return useQuery({
    queryKey: ["datasets"],
    queryFn: workbench ? () => workbench.listDatasets() : skipToken,
  });
}
