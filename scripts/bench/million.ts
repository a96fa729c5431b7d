// The server's answers on 10,000 traces and on 1,000,000, and the import that made each store.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { storeFileIn } from "#lib/server/store/store.ts";
import { App } from "#lib/testing/app.ts";
import { type KeptStore, keptStore } from "./parts/kept-store.ts";
import type { Measurement } from "./parts/measurement.ts";
import {
  fetchOk,
  labelRequest,
  median,
  millisecondsOf,
  quantile,
  repeat,
  shown,
} from "./parts/timing.ts";
import { endingOf } from "./parts/traces.ts";

const [SMALL, LARGE] = [10_000, 1_000_000];
const TURNS = 100;
const TARGETS = { growth: 3, p95: 100, runsPage: 300, megabytes: 400, importGrowth: 1.25 };

const FILTERS = [
  "",
  "outcome=wrong",
  "verdict=genuine&order=2",
  "label=none&steps=true",
  "meta.question_kind=belief&outcome=right&fails=real-location",
  "label=gap",
];
/** Each is in more than a twentieth of the traces. */
const WORDS = `drawer toolbox suitcase cupboard briefcase backpack locker window secretly messaged
  texted library garage classroom office kitchen stepped walked returned placed`.split(/\s+/);
const NAMES = ["Leo", "Nora", "Victor", "Adam", "Vera"];

type Requests = (
  turn: number,
  trace: string,
  runs: string[],
) => [path: string, init?: RequestInit][];

/** A page asks for its list and its counts together, and both are timed. */
const listed = (query: string): [string][] => [[`traces?limit=50&${query}`], [`facets?${query}`]];
const pick = (values: string[], turn: number): string => values[turn % values.length] ?? "";

const ACTIONS: Record<string, Requests> = {
  label: (turn, trace) => [[`traces/${trace}/label`, labelRequest(pick(["gap", "genuine"], turn))]],
  list: (_, trace) => listed(`run=${trace.split("-")[0]}`),
  filter: (turn) => listed(pick(FILTERS, turn)),
  open: (_, trace) => [[`traces/${trace}`], [`traces/${trace}/context`]],
  "search, rare word": (turn) => listed(`q=${pick(NAMES, turn)}${endingOf(turn)}`),
  "search, common word": (turn) => [[`traces?limit=50&q=${pick(WORDS, turn)}`]],
  "counts for a common word": (turn) => [[`facets?q=${pick(WORDS, turn)}`]],
  "runs page": (_, __, runs) => [["runs"], [`probe-scores?run=${runs.join("&run=")}`]],
};

async function timesOn({ data, runs }: KeptStore) {
  const app = new App(data);
  try {
    await app.serve();
    const firstMs = await millisecondsOf(() => fetchOk(`${app.url}/api/v1/facets`));
    const times: Record<string, number[]> = {};
    let megabytes = 0;
    for (const [name, requests] of Object.entries(ACTIONS)) {
      // No common word is searched for twice, since the server remembers its matches.
      times[name] = await repeat(name.includes("common") ? WORDS.length : TURNS, (turn) => {
        const { id, traces } = runs[(turn * 37) % runs.length] as KeptStore["runs"][number];
        const asked = requests(
          turn,
          `${id}-${1 + ((turn * 7919) % traces)}`,
          runs.map((run) => run.id),
        );
        return millisecondsOf(() =>
          Promise.all(asked.map(([path, init]) => fetchOk(`${app.url}/api/v1/${path}`, init))),
        );
      });
      const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", String(app.serverPid)]);
      megabytes = Math.max(megabytes, (Number(kilobytes) * 1024) / 1e6);
    }
    for (const word of WORDS) {
      const { total } = JSON.parse(await fetchOk(`${app.url}/api/v1/facets?q=${word}`));
      if (total < (runs.length * (runs[0]?.traces ?? 0)) / 20)
        throw new Error(`"${word}" is rare: ${total}.`);
    }
    return { times, firstMs, megabytes };
  } finally {
    await app.dispose();
  }
}

export async function measure(): Promise<Measurement> {
  const [small, large] = [await keptStore(SMALL), await keptStore(LARGE)];
  const [few, many] = [await timesOn(small), await timesOn(large)];
  const importGrowth = large.importMs / LARGE / (small.importMs / SMALL);
  const met = [importGrowth <= TARGETS.importGrowth, many.megabytes <= TARGETS.megabytes];
  const lines = Object.entries(many.times).map(([name, times]) => {
    const [before, after, p95] = [
      median(few.times[name] ?? []),
      median(times),
      quantile(times, 0.95),
    ];
    const isFlat = after <= TARGETS.growth * before && p95 <= TARGETS.p95;
    met.push(name === "runs page" ? p95 <= TARGETS.runsPage : isFlat);
    return `${name}: ${shown(before)} ms, then ${shown(after)} (${shown(after / before)} times), p95 ${shown(p95)}`;
  });
  const gigabytes = statSync(storeFileIn(large.data)).size / 1e9;
  lines.push(
    `import: ${shown(small.importMs / 1000)} s, then ${shown(large.importMs / 1000)} (${importGrowth.toFixed(2)} times as long a trace)`,
    `first counts after a start: ${shown(few.firstMs)} ms, then ${shown(many.firstMs)}`,
    `server: ${shown(few.megabytes)} MB, then ${shown(many.megabytes)}; store ${shown(gigabytes)} GB`,
  );
  return { summary: ["", ...lines].join("\n  "), meetsTarget: met.every(Boolean) };
}
