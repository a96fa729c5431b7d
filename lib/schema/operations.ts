import { z } from "zod";
import { ACCESS_OPERATIONS } from "./operations/access.ts";
import { ANNOTATION_OPERATIONS } from "./operations/annotation.ts";
import { DATASET_OPERATIONS } from "./operations/dataset.ts";
import { EVENTS_OPERATIONS } from "./operations/events.ts";
import { FILE_OPERATIONS } from "./operations/file.ts";
import { JOB_OPERATIONS } from "./operations/job.ts";
import { JUDGE_OPERATIONS } from "./operations/judge.ts";
import { MANAGE_OPERATIONS } from "./operations/manage.ts";
import { MODEL_OPERATIONS } from "./operations/model.ts";
import type { Operation } from "./operations/operation.ts";
import { PROBE_OPERATIONS } from "./operations/probe.ts";
import { PUBLISHED_OPERATIONS } from "./operations/published.ts";
import { RULE_OPERATIONS } from "./operations/rule.ts";
import { RUN_OPERATIONS } from "./operations/run.ts";
import { SHARE_OPERATIONS } from "./operations/share.ts";
import { STUDY_OPERATIONS } from "./operations/study.ts";
import { STUDY_RESULT_OPERATIONS } from "./operations/study-result.ts";
import { TRACE_OPERATIONS } from "./operations/trace.ts";
import { TRACE_PROBE_OPERATIONS } from "./operations/trace-probe.ts";
import { TRAINING_OPERATIONS } from "./operations/training.ts";
import { TRANSFER_OPERATIONS } from "./operations/transfer.ts";
import { UPLOAD_OPERATIONS } from "./operations/upload.ts";
import { WORKER_OPERATIONS } from "./operations/worker.ts";

/** Every route under /api/v1, by its name in the OpenAPI document. */
export const OPERATIONS = {
  openapi: {
    method: "get",
    path: "/openapi.json",
    summary: "This document.",
    access: "viewer",
    reply: z.unknown(),
  },
  ...ACCESS_OPERATIONS,
  ...ANNOTATION_OPERATIONS,
  ...DATASET_OPERATIONS,
  ...EVENTS_OPERATIONS,
  ...FILE_OPERATIONS,
  ...JOB_OPERATIONS,
  ...JUDGE_OPERATIONS,
  ...MANAGE_OPERATIONS,
  ...MODEL_OPERATIONS,
  ...PROBE_OPERATIONS,
  ...PUBLISHED_OPERATIONS,
  ...RULE_OPERATIONS,
  ...RUN_OPERATIONS,
  ...SHARE_OPERATIONS,
  ...STUDY_RESULT_OPERATIONS,
  ...STUDY_OPERATIONS,
  ...TRACE_PROBE_OPERATIONS,
  ...TRACE_OPERATIONS,
  ...TRAINING_OPERATIONS,
  ...TRANSFER_OPERATIONS,
  ...UPLOAD_OPERATIONS,
  ...WORKER_OPERATIONS,
} as const satisfies Record<string, Operation>;
