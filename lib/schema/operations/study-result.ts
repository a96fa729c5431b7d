import { z } from "zod";
import { LabelRevision } from "../label.ts";
import {
  RulingRequest,
  StudyEntry,
  StudyExportFormat,
  StudyResults,
  StudySelection,
} from "../study/study-results.ts";
import type { Operation } from "./operation.ts";

export const STUDY_RESULT_OPERATIONS = {
  getStudyResults: {
    method: "get",
    path: "/studies/{id}/results",
    summary: "A study's rates, its agreement, and the checker's agreement with it.",
    access: "viewer",
    reply: StudyResults,
  },
  listStudyTraces: {
    method: "get",
    path: "/studies/{id}/traces",
    summary: "The traces behind a figure, with their final labels.",
    access: "viewer",
    query: StudySelection,
    reply: z.object({ items: z.array(StudyEntry) }),
  },
  putRuling: {
    method: "put",
    path: "/studies/{id}/ruling",
    summary: "Settle a trace's final label. People's labels stay as they are.",
    access: "owner",
    body: RulingRequest,
    reply: LabelRevision,
  },
  exportStudy: {
    method: "get",
    path: "/studies/{id}/export",
    summary: "Download a study's labels, or its labelled steps for TRL.",
    access: "viewer",
    query: z.object({ format: StudyExportFormat.default("jsonl") }),
    reply: z.string(),
    replyType: "application/octet-stream",
  },
} as const satisfies Record<string, Operation>;
