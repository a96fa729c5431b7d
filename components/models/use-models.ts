import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Workbench } from "#lib/client/source.ts";
import type { ModelCatalogue } from "#lib/schema/model.ts";

export const MODELS_QUERY = { queryKey: ["models"] };

export function useModels(workbench: Workbench | null): UseQueryResult<ModelCatalogue> {
  return useQuery({
    ...MODELS_QUERY,
    queryFn: workbench ? () => workbench.getModels() : skipToken,
  });
}
