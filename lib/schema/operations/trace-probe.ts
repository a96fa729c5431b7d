import { Job } from "../job.ts";
import {
  RunProbeRequest,
  RunProbes,
  TraceProbeRequest,
  TraceProbes,
} from "../probes/trace-probes.ts";
import type { Operation } from "./operation.ts";

export const TRACE_PROBE_OPERATIONS = {
  getTraceProbes: {
    method: "get",
    path: "/traces/{id}/trace-probes",
    summary: "Step by step, whether changing the reasoning moved the answer.",
    access: "viewer",
    reply: TraceProbes,
  },
  startTraceProbes: {
    method: "post",
    path: "/traces/{id}/trace-probes",
    summary: "Cut, fill and corrupt a trace's reasoning. Stored trials are not repeated.",
    access: "owner",
    body: TraceProbeRequest,
    status: 202,
    reply: Job,
  },
  getRunTraceProbes: {
    method: "get",
    path: "/runs/{id}/trace-probes",
    summary: "How often a run's answers survive changes to its reasoning.",
    access: "viewer",
    reply: RunProbes,
  },
  startRunTraceProbes: {
    method: "post",
    path: "/runs/{id}/trace-probes",
    summary: "Probe the reasoning of a run's first traces. Stored trials are not repeated.",
    access: "owner",
    body: RunProbeRequest,
    status: 202,
    reply: Job,
  },
} as const satisfies Record<string, Operation>;
