import { Job } from "../job.ts";
import { JudgeRequest, RunJudges, TraceJudgements } from "../models/judge.ts";
import type { Operation } from "./operation.ts";

export const JUDGE_OPERATIONS = {
  getJudgements: {
    method: "get",
    path: "/traces/{id}/judgements",
    summary: "Model judges' labels of a trace, each with the judge's agreement with stored labels.",
    access: "viewer",
    reply: TraceJudgements,
  },
  getJudges: {
    method: "get",
    path: "/runs/{id}/judges",
    summary: "What model judges made of a run's unchecked traces.",
    access: "viewer",
    reply: RunJudges,
  },
  startJudge: {
    method: "post",
    path: "/runs/{id}/judges",
    summary: "Have a model apply the rubric to a run's labelled and unchecked traces.",
    access: "owner",
    body: JudgeRequest,
    status: 202,
    reply: Job,
  },
} as const satisfies Record<string, Operation>;
