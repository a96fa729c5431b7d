import { z } from "zod";
import { LabelRequest } from "../label.ts";
import { pageOf } from "../page.ts";
import { Assignment, Queue, QueueRequest, StudyBrief } from "../study/annotation.ts";
import type { Operation } from "./operation.ts";

/** The only routes with data that are open to annotators. */
export const ANNOTATION_OPERATIONS = {
  listQueues: {
    method: "get",
    path: "/queues",
    summary: "The studies that the caller may annotate.",
    access: "annotator",
    reply: pageOf(StudyBrief),
  },
  fillQueue: {
    method: "post",
    path: "/queues/{id}",
    summary: "Take traces of this study to label, and keep those already held from lapsing.",
    access: "annotator",
    body: QueueRequest,
    reply: Queue,
  },
  getQueued: {
    method: "get",
    path: "/queues/{id}",
    summary: "The caller's assignment at a position, for going back.",
    access: "annotator",
    query: z.object({ position: z.coerce.number().int().min(0) }),
    reply: Assignment,
  },
  labelAssignment: {
    method: "put",
    path: "/assignments/{id}/label",
    summary: "Store a label. The reply comes once it is on disk.",
    access: "annotator",
    body: LabelRequest.omit({ annotator: true, verdictInView: true }),
    reply: Assignment.pick({ own: true, feedback: true }),
  },
  skipAssignment: {
    method: "post",
    path: "/assignments/{id}/skip",
    summary: "Give a trace back to the pool. It can still be labelled later.",
    access: "annotator",
    status: 204,
    reply: z.undefined(),
  },
} as const satisfies Record<string, Operation>;
