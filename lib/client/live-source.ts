import { EventSourceParserStream } from "eventsource-parser/stream";
import { filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";
import { TRACES_PER_PAGE } from "#lib/query/traces/trace-entry.ts";
import type { Failure } from "#lib/schema/errors.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { AskEvent } from "#lib/schema/models/ask.ts";
import { MAX_PAGE_SIZE, type Page } from "#lib/schema/page.ts";
import { accessCalls } from "./calls/access.ts";
import { annotationCalls } from "./calls/annotation.ts";
import { manageCalls } from "./calls/manage.ts";
import { modelWorkCalls } from "./calls/model-work.ts";
import { probeCalls } from "./calls/probe.ts";
import { publishedCalls } from "./calls/published.ts";
import { ruleCalls } from "./calls/rule.ts";
import { shareCalls } from "./calls/share.ts";
import { studyCalls } from "./calls/study.ts";
import { studyResultCalls } from "./calls/study-result.ts";
import { traceProbeCalls } from "./calls/trace-probe.ts";
import { trainingCalls } from "./calls/training.ts";
import { transferCalls } from "./calls/transfer.ts";
import { uploadCalls } from "./calls/upload.ts";
import { workerCalls } from "./calls/worker.ts";
import type { DataSource, Workbench } from "./source.ts";
import type { Transport } from "./transport.ts";

const UNREACHABLE = "The server does not answer. Check that tomscope is still running.";

const ARCHIVED_TOO: TraceFilter = { q: "", facets: { archived: ["true"] } };

const segment = encodeURIComponent;

function jsonBody(method: string, body: unknown): RequestInit {
  return { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
}

function pageQuery(limit: number, cursor: string | undefined, filter?: TraceFilter): string {
  const params = filter ? filterToParams(filter) : new URLSearchParams();
  params.set("limit", String(limit));
  if (cursor !== undefined) params.set("cursor", cursor);
  return params.toString();
}

/**
 * Reads from and writes to a running tomscope. `origin` is empty for the page's own server.
 * `credentials` are headers, for a caller that is not a browser.
 */
export function createLiveSource(
  origin = "",
  credentials: Record<string, string> = {},
): DataSource & { workbench: Workbench } {
  const base = `${origin}/api/v1`;

  async function send(path: string, init?: RequestInit): Promise<Response> {
    const headers = { ...credentials, ...init?.headers };
    const response = await fetch(base + path, { ...init, headers }).catch((cause: unknown) => {
      if (init?.signal?.aborted) throw new TomscopeError("cancelled", "Stopped.");
      throw new TomscopeError("unreachable", UNREACHABLE, { cause });
    });
    if (response.ok) return response;
    // A proxy in between answers in its own words, not in JSON.
    const reply: { error?: Failure } = await response.json().catch(() => ({}));
    throw new TomscopeError(
      reply.error?.code ?? "unreachable",
      reply.error?.message ?? UNREACHABLE,
    );
  }

  async function request<Reply>(path: string, init?: RequestInit): Promise<Reply> {
    return (await send(path, init)).json();
  }

  async function everyPage<Entry>(path: string, filter?: TraceFilter): Promise<Entry[]> {
    const entries: Entry[] = [];
    let cursor: string | undefined;
    do {
      const page = await request<Page<Entry>>(
        `${path}?${pageQuery(MAX_PAGE_SIZE, cursor, filter)}`,
      );
      entries.push(...page.items);
      cursor = page.nextCursor ?? undefined;
    } while (cursor !== undefined);
    return entries;
  }

  const transport: Transport = { base, send, request, everyPage, jsonBody };

  async function* ask(body: unknown, signal: AbortSignal): AsyncIterable<AskEvent> {
    const response = await send("/ask", { ...jsonBody("POST", body), signal });
    const events = response.body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .getReader();
    while (events) {
      const { done, value } = await events.read();
      if (done) return;
      yield { event: value.event, data: JSON.parse(value.data) } as AskEvent;
    }
  }

  const workbench: Workbench = {
    getViewer: () => request("/viewer"),
    putLabel: (id, label, signal) =>
      request(`/traces/${segment(id)}/label`, { ...jsonBody("PUT", label), signal }),
    listDatasets: () => everyPage("/datasets", ARCHIVED_TOO),
    getDataset: (id) => request(`/datasets/${segment(id)}`),
    listDatasetRows: (id, filter, cursor) =>
      request(`/datasets/${segment(id)}/rows?${pageQuery(TRACES_PER_PAGE, cursor, filter)}`),
    setConvention: (id, convention) =>
      request(`/datasets/${segment(id)}/convention`, jsonBody("PUT", { convention })),
    generateDataset: (wanted) => request("/datasets", jsonBody("POST", wanted)),
    startRun: (run) => request("/runs", jsonBody("POST", run)),
    getJob: (id) => request(`/jobs/${segment(id)}`),
    stopJob: (id) => request(`/jobs/${segment(id)}/stop`, { method: "POST" }),
    resumeJob: (id) => request(`/jobs/${segment(id)}/resume`, { method: "POST" }),
    getModels: () => request("/models"),
    putEndpoint: (endpoint) => request("/endpoints", jsonBody("POST", endpoint)),
    deleteEndpoint: async (name) => {
      await send(`/endpoints/${segment(name)}`, { method: "DELETE" });
    },
    ask,
    ...transferCalls(transport),
    ...trainingCalls(transport),
    ...modelWorkCalls(transport),
    ...workerCalls(transport),
    ...publishedCalls(transport),
    ...probeCalls(request, base),
    ...accessCalls(send, jsonBody),
    ...manageCalls(send, jsonBody),
    ...ruleCalls(send),
    ...shareCalls(transport),
    ...uploadCalls(transport),
    ...studyCalls(request, jsonBody),
    ...studyResultCalls(transport),
    ...annotationCalls(send, jsonBody),
    ...traceProbeCalls(request, jsonBody),
    exportUrl: (format, runIds = []) =>
      `${base}/export?format=${format}${runIds.map((id) => `&run=${segment(id)}`).join("")}`,
  };

  return {
    listRuns: () => everyPage("/runs", ARCHIVED_TOO),
    listTraces: (filter, cursor) =>
      request(`/traces?${pageQuery(TRACES_PER_PAGE, cursor, filter)}`),
    getFacets: (filter) => request(`/facets?${filterToParams(filter)}`),
    getTrace: (id) => request(`/traces/${segment(id)}`),
    getTraceContext: (id, filter) =>
      request(`/traces/${segment(id)}/context?${filterToParams(filter)}`),
    compareRuns: (ids) =>
      request(`/comparison?${new URLSearchParams(ids.map((id) => ["run", id]))}`),
    getProbeScores: (ids) =>
      request(`/probe-scores?${new URLSearchParams(ids.map((id) => ["run", id]))}`),
    listTours: () => everyPage("/tours"),
    figures: workbench,
    site: null,
    workbench,
  };
}
