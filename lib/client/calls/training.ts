import type { z } from "zod";
import type { MethodComparison, MethodResults } from "#lib/schema/training/method-comparison.ts";
import type { ScoreReply, ScoreRequest } from "#lib/schema/training/reward.ts";
import type { StartTraining, Training } from "#lib/schema/training/training.ts";
import type {
  Curves,
  FollowView,
  GroupView,
  TrainingLog,
} from "#lib/schema/training/training-views.ts";
import type { Report, ReportReply, TrainingWork } from "#lib/schema/training/training-work.ts";
import type { Transport } from "../transport.ts";

export interface TrainingCalls {
  score(request: z.input<typeof ScoreRequest>): Promise<ScoreReply>;
  listTrainings(): Promise<Training[]>;
  getTraining(id: string): Promise<Training>;
  startTraining(request: z.input<typeof StartTraining>): Promise<Training>;
  claimTraining(id: string, checkpoint: number): Promise<TrainingWork>;
  reportTraining(id: string, report: Report): Promise<ReportReply>;
  listTrainingLogs(): Promise<TrainingLog[]>;
  getCurves(id: string): Promise<Curves>;
  getGroup(id: string, step: string | null, group: string | null): Promise<GroupView>;
  followQuestion(id: string, trace: string | null): Promise<FollowView>;
  listMethodComparisons(): Promise<MethodComparison[]>;
  getMethodResults(id: string): Promise<MethodResults>;
}

export function trainingCalls({ request, everyPage, jsonBody }: Transport): TrainingCalls {
  const at = (id: string): string => `/trainings/${encodeURIComponent(id)}`;
  return {
    score: (scored) => request("/score", jsonBody("POST", scored)),
    listTrainings: () => everyPage("/trainings"),
    getTraining: (id) => request(at(id)),
    startTraining: (training) => request("/trainings", jsonBody("POST", training)),
    claimTraining: (id, checkpoint) => request(`${at(id)}/claim`, jsonBody("POST", { checkpoint })),
    reportTraining: (id, report) => request(`${at(id)}/reports`, jsonBody("POST", report)),
    listTrainingLogs: () => everyPage("/training-logs"),
    getCurves: (id) => request(`${at(id)}/curves`),
    getGroup: (id, step, group) =>
      request(`${at(id)}/group?${new URLSearchParams({ step: step ?? "", group: group ?? "" })}`),
    followQuestion: (id, trace) =>
      request(`${at(id)}/question?${new URLSearchParams({ trace: trace ?? "" })}`),
    listMethodComparisons: () => everyPage("/method-comparisons"),
    getMethodResults: (id) => request(`/method-comparisons/${encodeURIComponent(id)}`),
  };
}
