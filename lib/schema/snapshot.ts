import type { Terms } from "./dataset.ts";
import type { Run } from "./run.ts";
import type { TraceRecord } from "./trace.ts";

/** All that a static copy shows. It is written and read by one build, so it has no version. */
export interface Snapshot {
  runs: Run[];
  traces: TraceRecord[];
  credits: (Terms & { dataset: string })[];
}

/** The element of a static page that holds its snapshot as JSON. */
export const SNAPSHOT_ELEMENT_ID = "tomscope-snapshot";
