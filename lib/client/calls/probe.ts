import type { z } from "zod";
import type { Job } from "#lib/schema/job.ts";
import type { RunModel } from "#lib/schema/probes/probe.ts";
import type { TraceTwins, TwinsRequest, TwinsScope } from "#lib/schema/probes/story-probe.ts";
import type { Transport } from "../transport.ts";

export interface ProbeCalls {
  getRunModel(runId: string): Promise<RunModel>;
  getTraceTwins(traceId: string): Promise<TraceTwins>;
  /** Resolves to the job that makes the twins, which ends by starting a run on them. */
  runTwins(runId: string, request: z.input<typeof TwinsRequest>): Promise<Job>;
  twinsUrl(runId: string, scope: TwinsScope): string;
}

const segment = encodeURIComponent;

export function probeCalls({ base, request, jsonBody }: Transport): ProbeCalls {
  return {
    getRunModel: (id) => request(`/runs/${segment(id)}/model`),
    getTraceTwins: (id) => request(`/traces/${segment(id)}/twins`),
    runTwins: (id, twins) => request(`/runs/${segment(id)}/twins`, jsonBody("POST", twins)),
    twinsUrl: (id, { trace = "", limit = "" }) =>
      `${base}/runs/${segment(id)}/twins?trace=${segment(trace)}&limit=${limit}`,
  };
}
