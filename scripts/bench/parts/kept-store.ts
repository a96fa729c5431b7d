import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { App } from "#lib/testing/app.ts";
import { millisecondsOf } from "./timing.ts";
import { benchRows, seedRows, writeRows } from "./traces.ts";

export interface KeptStore {
  data: string;
  importMs: number;
  runs: { id: string; traces: number }[];
}

/** A store of so many traces. A large one is slow to make, so it stays in `.cache/bench`. */
export async function keptStore(traces: number): Promise<KeptStore> {
  const folder = path.resolve(".cache", "bench", String(traces));
  const record = path.join(folder, "import.json");
  if (existsSync(record)) return JSON.parse(readFileSync(record, "utf8"));

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const app = new App(path.join(folder, "data"));
  try {
    const file = path.join(app.folder, "traces.jsonl");
    await writeRows(file, benchRows(await seedRows(app), traces));
    console.error(`Importing ${traces} traces, about a minute for each 60,000…`);
    const kept: KeptStore = { data: app.data, importMs: 0, runs: [] };
    kept.importMs = await millisecondsOf(async () => {
      [{ runs: kept.runs }] = await app.records("import", "--json", file);
    });
    writeFileSync(record, JSON.stringify(kept));
    return kept;
  } finally {
    await app.dispose();
  }
}
