import { familyLines } from "#lib/cli/text/probes.ts";
import { section } from "#lib/cli/text/report.ts";
import { fromFailure, TomscopeError } from "#lib/schema/errors.ts";
import { getProbeScores } from "#lib/server/probes/probe-scores.ts";
import { planTwinsRun } from "#lib/server/probes/story-probe.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { runHere } from "#lib/server/runs/run-here.ts";
import { countOf } from "#lib/text/wording.ts";
import type { ProbeKind } from "./kind.ts";

export const storyProbe: ProbeKind = {
  name: "story",
  async perform({ store, run, plan, limit, hooks }) {
    const twinsPlan = await planTwinsRun(store, { runId: run.id, scope: { limit }, plan }, hooks);
    const job = await runHere(store, twinsPlan, hooks);
    if (job.error) throw fromFailure(job.error);
    if (job.status !== "done" || job.runId === null) {
      throw new TomscopeError("cancelled", "Stopped. The same command takes it up where it was.");
    }
    const twins = await getRun(store.read, job.runId);
    const families = (await getProbeScores(store.read, [twins.id]))[0]?.families ?? null;
    const heading = `run ${twins.id}  ${twins.name}, ${countOf(twins.summary.traces, "trace")}`;
    return { text: section(heading, familyLines(families)), json: { run: twins, families } };
  },
};
