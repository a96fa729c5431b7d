import { PageRequest, pageOf } from "../page.ts";
import { MethodComparison, MethodResults } from "../training/method-comparison.ts";
import { ScoreReply, ScoreRequest } from "../training/reward.ts";
import { StartTraining, Training } from "../training/training.ts";
import {
  Curves,
  FollowRequest,
  FollowView,
  GroupRequest,
  GroupView,
  TrainingLog,
} from "../training/training-views.ts";
import { Claim, Report, ReportReply, TrainingWork } from "../training/training-work.ts";
import type { Operation } from "./operation.ts";

export const TRAINING_OPERATIONS = {
  score: {
    method: "post",
    path: "/score",
    summary: "Rewards for outputs, with their parts, for any trainer. Stores nothing.",
    access: "owner",
    body: ScoreRequest,
    reply: ScoreReply,
  },
  listTrainings: {
    method: "get",
    path: "/trainings",
    summary: "Trainings, oldest first.",
    access: "viewer",
    query: PageRequest,
    reply: pageOf(Training),
  },
  getTraining: {
    method: "get",
    path: "/trainings/{id}",
    summary: "A training with its settings, progress and cost.",
    access: "viewer",
    reply: Training,
  },
  startTraining: {
    method: "post",
    path: "/trainings",
    summary: "Start SFT or GRPO. The same request again resumes it. Follow its job.",
    access: "owner",
    body: StartTraining,
    status: 202,
    reply: Training,
  },
  claimTraining: {
    method: "post",
    path: "/trainings/{id}/claim",
    summary: "For `tomscope train --url`: take a training on, and get its questions.",
    access: "owner",
    body: Claim,
    reply: TrainingWork,
  },
  reportTraining: {
    method: "post",
    path: "/trainings/{id}/reports",
    summary: "For `tomscope train --url`: store a step, and learn whether to stop.",
    access: "owner",
    body: Report,
    reply: ReportReply,
  },
  listTrainingLogs: {
    method: "get",
    path: "/training-logs",
    summary: "Imported runs of rollouts. The three routes below take their ids too.",
    access: "viewer",
    query: PageRequest,
    reply: pageOf(TrainingLog),
  },
  getCurves: {
    method: "get",
    path: "/trainings/{id}/curves",
    summary: "Reward, accuracy, length, verdicts and spread by step, and any collapse.",
    access: "viewer",
    reply: Curves,
  },
  getGroup: {
    method: "get",
    path: "/trainings/{id}/group",
    summary: "One group of rollouts, ranked by advantage.",
    access: "viewer",
    query: GroupRequest,
    reply: GroupView,
  },
  followQuestion: {
    method: "get",
    path: "/trainings/{id}/question",
    summary: "One question's answers, step after step.",
    access: "viewer",
    query: FollowRequest,
    reply: FollowView,
  },
  listMethodComparisons: {
    method: "get",
    path: "/method-comparisons",
    summary: "Comparisons of prompting, SFT and GRPO, oldest first.",
    access: "viewer",
    query: PageRequest,
    reply: pageOf(MethodComparison),
  },
  getMethodResults: {
    method: "get",
    path: "/method-comparisons/{id}",
    summary: "A comparison's results so far, with paired intervals.",
    access: "viewer",
    reply: MethodResults,
  },
} as const satisfies Record<string, Operation>;
