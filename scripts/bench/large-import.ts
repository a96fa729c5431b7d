// The memory of `import` on a 600 MB file, and how quickly a server on the same store answers meanwhile.

import { createWriteStream } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as pause } from "node:timers/promises";
import { App } from "#lib/testing/app.ts";
import type { Measurement } from "./parts/measurement.ts";
import { fetchOk, labelRequest, millisecondsOf, quantile } from "./parts/timing.ts";
import { type SeedRow, withNewName } from "./parts/traces.ts";

const FILE_BYTES = 600e6;
const TARGET_BYTES = 500e6;
const TARGET_P95_MS = 250;
const SEED_STORIES = 600;
/** So that about half of the bytes are in long traces. */
const LONG_EVERY = 450;
const LONG_LENGTHS = [50e3, 200e3, 500e3, 900e3, 1e6];
const BETWEEN_VISITS_MS = 2000;

const REPORT_PEAK = `process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))`;

function lengthened(output: string, length: number): string {
  const steps = output.slice(
    output.indexOf("<think>") + "<think>".length,
    output.indexOf("</think>"),
  );
  return output.replace(steps, () => steps.repeat(Math.ceil(length / steps.length)));
}

function* lines(seeds: SeedRow[]): Iterable<string> {
  for (let number = 0, bytes = 0; bytes < FILE_BYTES; number++) {
    const { story, question, answer, output, model } = seeds[number % seeds.length] as SeedRow;
    const row = { story, question, answer, output, model, request: `request-${number}` };
    const length = LONG_LENGTHS[(number / LONG_EVERY) % LONG_LENGTHS.length];
    if (length !== undefined) row.output = lengthened(output, length);
    const line = `${withNewName(JSON.stringify(row), story, number)}\n`;
    bytes += line.length;
    yield line;
  }
}

/** What somebody who is working on another run asks for. Gives each answer's time. */
async function visit({ url }: App, trace: string): Promise<number[]> {
  const requests: [string, RequestInit?][] = [
    ["/traces"],
    ["/api/v1/runs"],
    ["/api/v1/traces?limit=50"],
    ["/api/v1/facets"],
    [`/api/v1/traces/${trace}`],
    [`/api/v1/traces/${trace}/label`, labelRequest("genuine")],
  ];
  const times: number[] = [];
  for (const [address, init] of requests) {
    times.push(await millisecondsOf(() => fetchOk(url + address, init)));
  }
  return times;
}

export async function measure(): Promise<Measurement> {
  const app = new App();
  try {
    const stories = String(SEED_STORIES);
    const generated = await app.records("generate", "--stories", stories, "--no-twins", "--traces");
    const seeds: SeedRow[] = generated.filter(({ story }) => story.includes(" moved"));
    const file = path.join(app.folder, "large.jsonl");
    await pipeline(lines(seeds), createWriteStream(file));
    const trace = `${(await app.import("small.jsonl", seeds.slice(0, 200))).runs[0].id}-1`;
    await app.serve();
    await visit(app, trace);

    app.env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(REPORT_PEAK)}` };
    const start = performance.now();
    const importing = app.cli("import", "--json", file);
    const times: number[] = [];
    while (!(await Promise.race([importing, pause(BETWEEN_VISITS_MS)]))) {
      times.push(...(await visit(app, trace)));
    }
    const minutes = (performance.now() - start) / 60_000;
    const { code, stdout, stderr } = await importing;
    if (code !== 0) throw new Error(`The import failed: ${stderr}`);

    const peak = 1024 * Number(/peak (\d+)/.exec(stderr)?.[1]);

    const at = (share: number): number => quantile(times, share);
    const [median, p95, slowest] = [0.5, 0.95, 1].map((share) => at(share).toFixed(0));
    const figures = [
      `${JSON.parse(stdout).runs[0].traces} traces in ${minutes.toFixed(1)} min`,
      `peak ${(peak / 1e6).toFixed(0)} MB (target ${TARGET_BYTES / 1e6})`,
      `${times.length} requests meanwhile: p95 ${p95} ms (target ${TARGET_P95_MS})`,
      `median ${median}, slowest ${slowest}`,
    ];
    return {
      summary: figures.join(", "),
      meetsTarget: peak <= TARGET_BYTES && at(0.95) <= TARGET_P95_MS,
    };
  } finally {
    await app.dispose();
  }
}
