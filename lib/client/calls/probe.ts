import type { z } from "zod";
import type { Job } from "#lib/schema/job.ts";
import type { RunModel } from "#lib/schema/probes/probe.ts";
import type { TraceTwins, TwinsRequest, TwinsScope } from "#lib/schema/probes/story-probe.ts";

export interface ProbeCalls {
  getRunModel(runId: string): Promise<RunModel>;
  getTraceTwins(traceId: string): Promise<TraceTwins>;
  /** Resolves to the job that makes the twins, which ends by starting a run on them. */
  runTwins(runId: string, request: z.input<typeof TwinsRequest>): Promise<Job>;
  twinsUrl(runId: string, scope: TwinsScope): string;
}

type Requester = <Reply>(path: string, init?: RequestInit) => Promise<Reply>;

const segment = encodeURIComponent;

export function probeCalls(request: Requester, base: string): ProbeCalls {
  return {
    getRunModel: (id) => request(`/runs/${segment(id)}/model`),
    getTraceTwins: (id) => request(`/traces/${segment(id)}/twins`),
    runTwins: (id, twins) =>
      request(`/runs/${segment(id)}/twins`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(twins),
      }),
    twinsUrl: (id, { trace = "", limit = "" }) =>
      `${base}/runs/${segment(id)}/twins?trace=${segment(trace)}&limit=${limit}`,
  };
}
