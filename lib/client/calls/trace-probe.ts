import type { z } from "zod";
import type { Job } from "#lib/schema/job.ts";
import type {
  RunProbeRequest,
  RunProbes,
  TraceProbeRequest,
  TraceProbes,
} from "#lib/schema/probes/trace-probes.ts";
import type { Transport } from "../transport.ts";

export interface TraceProbeCalls {
  getTraceProbes(traceId: string): Promise<TraceProbes>;
  startTraceProbes(traceId: string, request: z.input<typeof TraceProbeRequest>): Promise<Job>;
  getRunTraceProbes(runId: string): Promise<RunProbes>;
  startRunTraceProbes(runId: string, request: z.input<typeof RunProbeRequest>): Promise<Job>;
}

export function traceProbeCalls({ request, jsonBody }: Transport): TraceProbeCalls {
  const ofTrace = (id: string): string => `/traces/${encodeURIComponent(id)}/trace-probes`;
  const ofRun = (id: string): string => `/runs/${encodeURIComponent(id)}/trace-probes`;
  return {
    getTraceProbes: (id) => request(ofTrace(id)),
    startTraceProbes: (id, body) => request(ofTrace(id), jsonBody("POST", body)),
    getRunTraceProbes: (id) => request(ofRun(id)),
    startRunTraceProbes: (id, body) => request(ofRun(id), jsonBody("POST", body)),
  };
}
