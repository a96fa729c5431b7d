import { Job } from "../job.ts";
import type { Operation } from "./operation.ts";

export const JOB_OPERATIONS = {
  getJob: {
    method: "get",
    path: "/jobs/{id}",
    summary: "A job's progress, result or error.",
    access: "owner",
    reply: Job,
  },
  stopJob: {
    method: "post",
    path: "/jobs/{id}/stop",
    summary: "Stop a job. A run keeps its traces; an import keeps nothing.",
    access: "owner",
    reply: Job,
  },
  resumeJob: {
    method: "post",
    path: "/jobs/{id}/resume",
    summary: "Take up a stopped or failed run where it was.",
    access: "owner",
    reply: Job,
  },
} as const satisfies Record<string, Operation>;
