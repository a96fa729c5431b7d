import { LabelRequest, LabelRevision } from "../label.ts";
import { PageRequest, pageOf } from "../page.ts";
import { Facets, TraceContext, TraceEntry, TraceRecord } from "../trace.ts";
import { BY_METADATA, FilterQuery } from "./filter-query.ts";
import type { Operation } from "./operation.ts";

export const TRACE_OPERATIONS = {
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
} as const satisfies Record<string, Operation>;
