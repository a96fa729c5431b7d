import type { z } from "zod";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import type { Viewer } from "#lib/schema/access/viewer.ts";
import type { Comparison } from "#lib/schema/comparison.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { Dataset, DatasetDetail } from "#lib/schema/dataset.ts";
import type { GenerateRequest } from "#lib/schema/generation.ts";
import type { Job } from "#lib/schema/job.ts";
import type { LabelRequest, LabelRevision } from "#lib/schema/label.ts";
import type { Endpoint, ModelCatalogue } from "#lib/schema/model.ts";
import type { AskEvent, AskRequest } from "#lib/schema/models/ask.ts";
import type { Page } from "#lib/schema/page.ts";
import type { ProbeScores } from "#lib/schema/probes/probe-scores.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Run, RunRequest } from "#lib/schema/run.ts";
import type { SiteManifest } from "#lib/schema/share/site.ts";
import type { Tour } from "#lib/schema/share/tour.ts";
import type { Facets, TraceContext, TraceEntry, TraceRecord } from "#lib/schema/trace.ts";
import type { AccessCalls } from "./calls/access.ts";
import type { AnnotationCalls } from "./calls/annotation.ts";
import type { ManageCalls } from "./calls/manage.ts";
import type { ModelWorkCalls } from "./calls/model-work.ts";
import type { ProbeCalls } from "./calls/probe.ts";
import type { PublishedCalls } from "./calls/published.ts";
import type { RuleCalls } from "./calls/rule.ts";
import type { ShareCalls } from "./calls/share.ts";
import type { StudyCalls } from "./calls/study.ts";
import type { StudyResultCalls } from "./calls/study-result.ts";
import type { TraceProbeCalls } from "./calls/trace-probe.ts";
import type { TrainingCalls } from "./calls/training.ts";
import type { TransferCalls } from "./calls/transfer.ts";
import type { UploadCalls } from "./calls/upload.ts";
import type { WorkerCalls } from "./calls/worker.ts";

export const FIGURE_CALLS = [
  "getCurves",
  "getGroup",
  "followQuestion",
  "getMethodResults",
  "getTransfer",
  "getDataset",
  "getStudyResults",
  "getTraceTwins",
  "getTraceProbes",
  "getRunTraceProbes",
] as const;

/** Worked out by a server. A static copy holds the replies that its views need. */
export type Figures = Pick<Workbench, (typeof FIGURE_CALLS)[number]>;

/** What the screens read, from a server or from a file. Failures are `TomscopeError`s. */
export interface DataSource {
  /** Archived ones too, as with datasets. */
  listRuns(): Promise<Run[]>;
  listTraces(filter: TraceFilter, cursor?: string): Promise<Page<TraceEntry>>;
  getFacets(filter: TraceFilter): Promise<Facets>;
  getTrace(id: string): Promise<TraceRecord>;
  getTraceContext(id: string, filter: TraceFilter): Promise<TraceContext>;
  /** The first run is the base. */
  compareRuns(runIds: string[]): Promise<Comparison>;
  getProbeScores(runIds: string[]): Promise<ProbeScores[]>;
  listTours(): Promise<Tour[]>;
  readonly figures: Figures;
  /** `null` except in a static copy. */
  readonly site: SiteManifest | null;
  /** `null` where there is no server. */
  readonly workbench: Workbench | null;
}

/** What only a server can do. */
export interface Workbench
  extends AccessCalls,
    TransferCalls,
    TrainingCalls,
    UploadCalls,
    StudyCalls,
    StudyResultCalls,
    AnnotationCalls,
    RuleCalls,
    ShareCalls,
    ManageCalls,
    ModelWorkCalls,
    WorkerCalls,
    ProbeCalls,
    PublishedCalls,
    TraceProbeCalls {
  getViewer(): Promise<Viewer>;
  putLabel(traceId: string, request: LabelRequest, signal?: AbortSignal): Promise<LabelRevision>;
  listDatasets(): Promise<Dataset[]>;
  getDataset(id: string): Promise<DatasetDetail>;
  /** The filter's facets may be `asks`, `order`, `gold`, `fails` and metadata columns. */
  listDatasetRows(id: string, filter: TraceFilter, cursor?: string): Promise<Page<CheckedRecord>>;
  /** Resolves to the job that checks the dataset and its runs again. */
  setConvention(datasetId: string, convention: ConventionName | null): Promise<Job>;
  generateDataset(request: z.input<typeof GenerateRequest>): Promise<Job>;
  startRun(request: z.input<typeof RunRequest>): Promise<Run>;
  getJob(id: string): Promise<Job>;
  stopJob(id: string): Promise<Job>;
  resumeJob(id: string): Promise<Job>;
  getModels(): Promise<ModelCatalogue>;
  putEndpoint(endpoint: z.input<typeof Endpoint>): Promise<Endpoint>;
  deleteEndpoint(name: string): Promise<void>;
  ask(request: z.input<typeof AskRequest>, signal: AbortSignal): AsyncIterable<AskEvent>;
  exportUrl(format: "jsonl" | "csv" | "archive", runIds?: string[]): string;
}
