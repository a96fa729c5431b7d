import { SUGGESTED_MODELS } from "#lib/models/suggested.ts";
import type { ModelCatalogue, ModelSuggestion } from "#lib/schema/model.ts";
import type { RunPlan } from "#lib/server/runs/start-run.ts";
import type { Store } from "#lib/server/store/store.ts";
import { exportedModels } from "./exported-models.ts";

const RECENT_RUNS = 50;

export async function getCatalogue({ read }: Store): Promise<ModelCatalogue> {
  const endpoints = await read.endpoint.findMany({ orderBy: { name: "asc" } });
  const jobs = await read.job.findMany({
    where: { kind: { in: ["run", "transfer"] }, status: "done" },
    orderBy: { createdAt: "desc" },
    take: RECENT_RUNS,
  });
  const used = jobs.flatMap(({ requestJson }): ModelSuggestion[] => {
    const { request, endpoint }: RunPlan = JSON.parse(requestJson);
    if (endpoint && !endpoints.some(({ name }) => name === endpoint.name)) return [];
    return [{ model: request.model, endpoint: endpoint?.name ?? null, note: "Used here before" }];
  });

  const exported = await exportedModels();
  const described = used.map((one) => exported.find(({ model }) => model === one.model) ?? one);
  const suggestions = [...described, ...exported, ...SUGGESTED_MODELS];
  return {
    suggestions: suggestions.filter(({ model, endpoint }, index) => {
      const first = suggestions.findIndex((s) => s.model === model && s.endpoint === endpoint);
      return first === index;
    }),
    endpoints: endpoints.map((endpoint) => ({
      ...endpoint,
      keyIsSet: endpoint.keyVariable !== null && Boolean(process.env[endpoint.keyVariable]),
    })),
  };
}
