import { EventSourceParserStream } from "eventsource-parser/stream";
import { ARCHIVED_TOO, filterToParams } from "#lib/query/traces/filter.ts";
import { TRACES_PER_PAGE } from "#lib/query/traces/trace-entry.ts";
import type { AskEvent } from "#lib/schema/models/ask.ts";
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
import { createTransport, pageQuery } from "./transport.ts";

const segment = encodeURIComponent;

/**
 * Reads from and writes to a running tomscope. `origin` is empty for the page's own server.
 * `credentials` are headers, for a caller that is not a browser.
 */
export function createLiveSource(
  origin = "",
  credentials: Record<string, string> = {},
): DataSource & { workbench: Workbench } {
  const transport = createTransport(origin, credentials);
  const { base, send, request, perform, list, everyPage, jsonBody } = transport;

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
    deleteEndpoint: (name) => perform(`/endpoints/${segment(name)}`, { method: "DELETE" }),
    ask,
    ...transferCalls(transport),
    ...trainingCalls(transport),
    ...modelWorkCalls(transport),
    ...workerCalls(transport),
    ...publishedCalls(transport),
    ...probeCalls(transport),
    ...accessCalls(transport),
    ...manageCalls(transport),
    ...ruleCalls(transport),
    ...shareCalls(transport),
    ...uploadCalls(transport),
    ...studyCalls(transport),
    ...studyResultCalls(transport),
    ...annotationCalls(transport),
    ...traceProbeCalls(transport),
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
      list(`/probe-scores?${new URLSearchParams(ids.map((id) => ["run", id]))}`),
    listTours: () => everyPage("/tours"),
    figures: workbench,
    site: null,
    workbench,
  };
}
