import { z } from "zod";
import { Job } from "../job.ts";
import { RunModel } from "../probes/probe.ts";
import { ProbeScores } from "../probes/probe-scores.ts";
import { TraceTwins, TwinsRequest, TwinsScope } from "../probes/story-probe.ts";
import type { Operation } from "./operation.ts";

export const PROBE_OPERATIONS = {
  getRunModel: {
    method: "get",
    path: "/runs/{id}/model",
    summary: "How to ask a run's model again, or why it is not at hand.",
    access: "owner",
    reply: RunModel,
  },
  runTwins: {
    method: "post",
    path: "/runs/{id}/twins",
    summary: "Make twins of a run's stories. The job ends by starting a run on them.",
    access: "owner",
    body: TwinsRequest,
    status: 202,
    reply: Job,
  },
  downloadTwins: {
    method: "get",
    path: "/runs/{id}/twins",
    summary: "Download twins of a run's stories, to answer them elsewhere.",
    access: "owner",
    query: TwinsScope,
    reply: z.string(),
    replyType: "application/jsonl",
  },
  getTraceTwins: {
    method: "get",
    path: "/traces/{id}/twins",
    summary: "A trace's twins, with their latest answers.",
    access: "viewer",
    reply: TraceTwins,
  },
  getProbeScores: {
    method: "get",
    path: "/probe-scores",
    summary: "How runs do on whole families of twins, and how often they know but do not act.",
    access: "viewer",
    query: z.object({ run: z.array(z.string()).describe("A run's id. May be repeated.") }),
    reply: z.object({ items: z.array(ProbeScores) }),
  },
} as const satisfies Record<string, Operation>;
