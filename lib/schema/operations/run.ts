import { Comparison, ComparisonRequest } from "../comparison.ts";
import { MatchRequest } from "../decrypto.ts";
import { ArchivedQuery } from "../manage.ts";
import { PageRequest, pageOf } from "../page.ts";
import { Run, RunRequest } from "../run.ts";
import type { Operation } from "./operation.ts";

export const RUN_OPERATIONS = {
  listRuns: {
    method: "get",
    path: "/runs",
    summary: "Runs with their figures, oldest first.",
    access: "viewer",
    query: PageRequest.extend(ArchivedQuery.shape),
    reply: pageOf(Run),
  },
  getRun: {
    method: "get",
    path: "/runs/{id}",
    summary: "One run.",
    access: "viewer",
    reply: Run,
  },
  startRun: {
    method: "post",
    path: "/runs",
    summary: "Start running a model on a dataset. Follow the run's job for progress.",
    access: "owner",
    body: RunRequest,
    status: 202,
    reply: Run,
  },
  compareRuns: {
    method: "get",
    path: "/comparison",
    summary: "Runs joined by item, each held against the first.",
    access: "viewer",
    query: ComparisonRequest,
    reply: Comparison,
  },
  startMatch: {
    method: "post",
    path: "/decrypto",
    summary: "Play games of Decrypto. Their moves become the traces of a run.",
    access: "owner",
    body: MatchRequest,
    status: 202,
    reply: Run,
  },
} as const satisfies Record<string, Operation>;
