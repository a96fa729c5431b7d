import type { z } from "zod";
import type { TraceFilter } from "#lib/query/filter.ts";
import type { AskEvent, AskRequest } from "#lib/schema/ask.ts";
import type { Dataset } from "#lib/schema/dataset.ts";
import type { Job } from "#lib/schema/job.ts";
import type { LabelRequest, LabelRevision } from "#lib/schema/label.ts";
import type { Endpoint, ModelCatalogue } from "#lib/schema/model.ts";
import type { Page } from "#lib/schema/page.ts";
import type { Row } from "#lib/schema/row.ts";
import type { Run, RunRequest } from "#lib/schema/run.ts";
import type { Facets, TraceContext, TraceEntry, TraceRecord } from "#lib/schema/trace.ts";
import type { Viewer } from "#lib/schema/viewer.ts";

export const TRACES_PER_PAGE = 100;

/** What the screens read, from a server or from a file. Failures are `TomscopeError`s. */
export interface DataSource {
  listRuns(): Promise<Run[]>;
  listTraces(filter: TraceFilter, cursor?: string): Promise<Page<TraceEntry>>;
  getFacets(filter: TraceFilter): Promise<Facets>;
  getTrace(id: string): Promise<TraceRecord>;
  getTraceContext(id: string, filter: TraceFilter): Promise<TraceContext>;
  /** `null` where there is no server. */
  readonly workbench: Workbench | null;
}

/** What only a server can do. */
export interface Workbench {
  getViewer(): Promise<Viewer>;
  putLabel(traceId: string, request: LabelRequest, signal?: AbortSignal): Promise<LabelRevision>;
  listDatasets(): Promise<Dataset[]>;
  listDatasetRows(id: string, cursor?: string): Promise<Page<Row>>;
  importFile(file: File, signal?: AbortSignal): Promise<Job>;
  startRun(request: z.input<typeof RunRequest>): Promise<Run>;
  getJob(id: string): Promise<Job>;
  stopJob(id: string): Promise<Job>;
  resumeJob(id: string): Promise<Job>;
  getModels(): Promise<ModelCatalogue>;
  putEndpoint(endpoint: z.input<typeof Endpoint>): Promise<Endpoint>;
  deleteEndpoint(name: string): Promise<void>;
  ask(request: z.input<typeof AskRequest>, signal: AbortSignal): AsyncIterable<AskEvent>;
  exportUrl(format: "jsonl" | "csv" | "archive", runId?: string): string;
}
