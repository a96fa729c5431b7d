// What a static site holds. It is written and read by one build, so it has no version.
import type { BrowserModel } from "../models/browser-model.ts";
import type { Page } from "../page.ts";
import type { Run } from "../run.ts";
import type { Facets, TraceContext, TraceEntry, TraceRecord } from "../trace.ts";
import type { Credit } from "./share.ts";
import type { Tour } from "./tour.ts";

/** Beside `index.html`, with everything else in it. */
export const SITE_FOLDER = "tomscope-site";
export const SINGLE_FILE = "offline.html";
export const MANIFEST_PART = "manifest";

/** Small, since it is inside the page. */
export interface SiteManifest {
  title: string;
  description: string;
  home: string;
  url: string | null;
  credits: Credit[];
  /** The addresses that lead somewhere, without their queries. */
  pages: string[];
  tours: Tour[];
  /** By run, the name of its model, where the checker was that model's reward. */
  rewarded: Record<string, string>;
  model: BrowserModel | null;
}

/** Enough of a trace to list, filter, count and compare it. */
export interface IndexedTrace {
  entry: TraceEntry;
  facets: [key: string, value: string][];
  /** Equal for traces of one item, and of one story. */
  item: number;
  story: number;
  hasDerived: boolean;
}

export interface TraceText {
  story: string;
  question: string;
  outputs: string[];
}

/** The files of data. Each is fetched only when a screen needs it. */
export interface SiteParts {
  runs: Run[];
  /** What the list shows before any filter. */
  start: { page: Page<TraceEntry>; facets: Facets };
  index: { traces: IndexedTrace[]; runs: Pick<Run, "id" | "name" | "dataset">[] };
  /** In the order of the index. */
  texts: TraceText[];
  /** The number of each recorded reply, by `figureKey`. */
  figures: Record<string, number>;
  [figure: `figures/${number}`]: unknown;
  [trace: `traces/${string}`]: { record: TraceRecord; context: TraceContext };
}

export type PartName = keyof SiteParts;

export function figureKey(call: string, args: unknown[]): string {
  return JSON.stringify([call, ...args]);
}
