import type { Run } from "#lib/schema/run.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { ModelPlan } from "#lib/server/probes/run-model.ts";
import type { Store } from "#lib/server/store/store.ts";

interface ProbeTask {
  store: Store;
  run: Run;
  plan: ModelPlan;
  /** At most so many of the run's traces. */
  limit: number | undefined;
  /** At most so many steps of each trace. */
  steps: number | undefined;
  hooks: WorkHooks;
}

/** One value of `probe --kind`. `json` is printed under the kind's name. */
export interface ProbeKind {
  name: string;
  perform(task: ProbeTask): Promise<{ text: string; json: unknown }>;
}
