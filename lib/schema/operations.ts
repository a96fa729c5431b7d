import { z } from "zod";
import { AskEvent, AskRequest } from "./ask.ts";
import { WORKER_OPERATIONS } from "./chunk.ts";
import { Comparison, ComparisonRequest } from "./comparison.ts";
import { ConventionChoice, Dataset, DatasetDetail } from "./dataset.ts";
import { MatchRequest } from "./decrypto.ts";
import { ExportRequest } from "./export.ts";
import { Job, UploadRequest } from "./job.ts";
import { JUDGE_OPERATIONS } from "./judge.ts";
import { LabelRequest, LabelRevision } from "./label.ts";
import { ArchivedQuery } from "./manage.ts";
import { Endpoint, ModelCatalogue } from "./model.ts";
import { ACCESS_OPERATIONS } from "./operations/access.ts";
import { ANNOTATION_OPERATIONS } from "./operations/annotation.ts";
import { EVENTS_OPERATIONS } from "./operations/events.ts";
import { GENERATION_OPERATIONS } from "./operations/generation.ts";
import { MANAGE_OPERATIONS } from "./operations/manage.ts";
import { PROBE_OPERATIONS } from "./operations/probe.ts";
import { PUBLISHED_OPERATIONS } from "./operations/published.ts";
import { RULE_OPERATIONS } from "./operations/rule.ts";
import { SHARE_OPERATIONS } from "./operations/share.ts";
import { STUDY_OPERATIONS } from "./operations/study.ts";
import { STUDY_RESULT_OPERATIONS } from "./operations/study-result.ts";
import { TRACE_PROBE_OPERATIONS } from "./operations/trace-probe.ts";
import { TRAINING_OPERATIONS } from "./operations/training.ts";
import { TRANSFER_OPERATIONS } from "./operations/transfer.ts";
import { UPLOAD_OPERATIONS } from "./operations/upload.ts";
import { PageRequest, pageOf } from "./page.ts";
import { CheckedRecord } from "./record.ts";
import { Run, RunRequest } from "./run.ts";
import { Facets, TraceContext, TraceEntry, TraceRecord } from "./trace.ts";
import { type Audience, Viewer } from "./viewer.ts";

/** One route under /api/v1. Its handler and its OpenAPI entry are both made from this. */
export interface Operation {
  method: "get" | "post" | "put" | "patch" | "delete";
  path: string;
  summary: string;
  access: Audience;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The body is a file's bytes. */
  upload?: true;
  status?: 202 | 204;
  reply: z.ZodType;
  /** Where the reply is not JSON. */
  replyType?: string;
}

const several = (description: string): z.ZodType =>
  z.array(z.string()).optional().describe(`${description} May be repeated.`);

const ItemQuery = z.object({
  asks: several("`belief` or `fact`."),
  order: several("The question's depth."),
  fails: several("A shortcut that is not right on the item, or `all`."),
  events: several("`model` or `edited` where not parsed; `disputed` where a model's miss gold."),
  gold: several("`confirmed` or `contradicted` by the engine, or `unread`."),
});

const FilterQuery = ItemQuery.extend({
  q: z.string().max(1000).optional().describe("Words, or a phrase in quotes."),
  run: several("A run's id. An archived run is listed when it is named."),
  ...ArchivedQuery.shape,
  judged: several("A model judge's label, as `LABEL by JUDGE`."),
  outcome: several("`right`, `wrong`, `no-answer` or `ungraded`."),
  label: several("A label, or `none`."),
  verdict: several("The checker's verdict."),
  steps: several("`false` where a step is, else `true` where one was checked, else `unchecked`."),
  follows: several("A shortcut that gives the model's answer."),
  rules: several("A status that one of its rules has."),
  wrote: several("The key of a rule group that it wrote."),
  obeyed: several("The key of a rule group that it wrote, and whose prediction it answered."),
  without: several("The key of a rule group that it did not write."),
});

const BY_METADATA = "Filter on a metadata column with `meta.COLUMN=VALUE`.";

export const OPERATIONS = {
  openapi: {
    method: "get",
    path: "/openapi.json",
    summary: "This document.",
    access: "viewer",
    reply: z.unknown(),
  },
  getViewer: {
    method: "get",
    path: "/viewer",
    summary: "Who is asking, and what they may do.",
    access: "anyone",
    reply: Viewer,
  },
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
  listTraces: {
    method: "get",
    path: "/traces",
    summary: `Traces, in the order they were stored. ${BY_METADATA}`,
    access: "viewer",
    query: FilterQuery.extend(PageRequest.shape),
    reply: pageOf(TraceEntry),
  },
  getFacets: {
    method: "get",
    path: "/facets",
    summary: `How many traces each filter would leave. ${BY_METADATA}`,
    access: "viewer",
    query: FilterQuery,
    reply: Facets,
  },
  getTrace: {
    method: "get",
    path: "/traces/{id}",
    summary: "A trace's checked record, with its calls and labels.",
    access: "viewer",
    reply: TraceRecord,
  },
  getTraceContext: {
    method: "get",
    path: "/traces/{id}/context",
    summary: `A trace's neighbours in a filter, and other answers to its item. ${BY_METADATA}`,
    access: "viewer",
    query: FilterQuery,
    reply: TraceContext,
  },
  putLabel: {
    method: "put",
    path: "/traces/{id}/label",
    summary: "Store a label. The reply comes once it is on disk.",
    access: "owner",
    body: LabelRequest,
    reply: LabelRevision,
  },
  listDatasets: {
    method: "get",
    path: "/datasets",
    summary: "Datasets, oldest first.",
    access: "viewer",
    query: PageRequest.extend(ArchivedQuery.shape),
    reply: pageOf(Dataset),
  },
  getDataset: {
    method: "get",
    path: "/datasets/{id}",
    summary: "A dataset with its shortcut audit, its gold audit and its overlaps.",
    access: "viewer",
    reply: DatasetDetail,
  },
  listDatasetRows: {
    method: "get",
    path: "/datasets/{id}/rows",
    summary: `A dataset's items, checked, in order and at most 200 a page. ${BY_METADATA}`,
    access: "viewer",
    query: ItemQuery.extend(PageRequest.shape),
    reply: pageOf(CheckedRecord),
  },
  setConvention: {
    method: "put",
    path: "/datasets/{id}/convention",
    summary: "Override a dataset's convention. The job checks it and its runs again.",
    access: "owner",
    body: ConventionChoice,
    status: 202,
    reply: Job,
  },
  compareRuns: {
    method: "get",
    path: "/comparison",
    summary: "Runs joined by item, each held against the first.",
    access: "viewer",
    query: ComparisonRequest,
    reply: Comparison,
  },
  importFile: {
    method: "post",
    path: "/imports",
    summary:
      "Start importing the body: a file, or a form with the file and its companions. Follow the job for the result.",
    access: "owner",
    query: UploadRequest,
    upload: true,
    status: 202,
    reply: Job,
  },
  exportStore: {
    method: "get",
    path: "/export",
    summary: "Download records with their labels, or an archive.",
    access: "viewer",
    query: ExportRequest,
    reply: z.string(),
    replyType: "application/octet-stream",
  },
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
  ask: {
    method: "post",
    path: "/ask",
    summary: "Ask a model one question: server-sent tokens, then the checked record.",
    access: "owner",
    body: AskRequest,
    reply: AskEvent,
    replyType: "text/event-stream",
  },
  getModels: {
    method: "get",
    path: "/models",
    summary: "Suggested models and saved endpoints.",
    access: "owner",
    reply: ModelCatalogue,
  },
  saveEndpoint: {
    method: "post",
    path: "/endpoints",
    summary: "Save an OpenAI-compatible endpoint, replacing one of the same name.",
    access: "owner",
    body: Endpoint,
    reply: Endpoint,
  },
  deleteEndpoint: {
    method: "delete",
    path: "/endpoints/{id}",
    summary: "Forget the endpoint of this name.",
    access: "owner",
    status: 204,
    reply: z.undefined(),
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
  ...ACCESS_OPERATIONS,
  ...EVENTS_OPERATIONS,
  ...JUDGE_OPERATIONS,
  ...WORKER_OPERATIONS,
  ...UPLOAD_OPERATIONS,
  ...GENERATION_OPERATIONS,
  ...MANAGE_OPERATIONS,
  ...PROBE_OPERATIONS,
  ...TRANSFER_OPERATIONS,
  ...TRAINING_OPERATIONS,
  ...PUBLISHED_OPERATIONS,
  ...RULE_OPERATIONS,
  ...SHARE_OPERATIONS,
  ...STUDY_OPERATIONS,
  ...STUDY_RESULT_OPERATIONS,
  ...ANNOTATION_OPERATIONS,
  ...TRACE_PROBE_OPERATIONS,
} as const satisfies Record<string, Operation>;
