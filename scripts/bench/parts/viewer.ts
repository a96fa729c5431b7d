import type { Page } from "@playwright/test";
import type { Sight } from "./stopwatch.ts";
import type { BenchRow } from "./traces.ts";

/** A tool that shows traces, with the same ones in it as the others. Each action gives its time. */
export interface Viewer {
  name: string;
  /** Absent for one that reads its own log as it is. */
  importMs?: number;
  listUrl: string;
  firstRow: Sight;
  /** Each starts on the list, or where its last turn ended. */
  open(page: Page, turn: number): Promise<number>;
  next?(page: Page, turn: number): Promise<number>;
  search?(page: Page, word: string): Promise<number>;
  label?(page: Page, turn: number): Promise<number>;
  stop(): Promise<void>;
}

/** The name that only this row's story has. */
export function nameIn(row: BenchRow | undefined): string {
  return /(\w+) moved/.exec(row?.story ?? "")?.[1] ?? "";
}
