// How long a label takes to be on disk while the server has other work.
import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { followJob } from "#lib/client/follow-job.ts";
import { isActive, type Job } from "#lib/schema/job.ts";
import { App } from "#lib/testing/app.ts";
import { TEST_MODEL } from "#lib/testing/test-model.ts";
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
import { benchRows, seedRows, writeRows } from "./parts/traces.ts";

const LABELS = 150;
const BETWEEN_LABELS_MS = 60;
const ANNOTATORS = 50;
/** Each of them labels many times faster than anybody reads. */
const ANNOTATORS_PACE_MS = 2000;
const GETTING_GOING_MS = 4000;
/** Nobody notices so much more. */
const TARGET_EXTRA_MS = 20;

export async function measure(): Promise<Measurement> {
  const app = new App();
  try {
    const seeds = await seedRows(app);
    const { runs, datasets } = await app.import("first.jsonl", [...benchRows(seeds, 1000)]);
    const large = path.join(app.folder, "large.jsonl");
    await writeRows(large, benchRows(seeds, 40_000));
    await app.serve();
    const label = (place: number, annotator: string): Promise<number> => {
      const url = `${app.url}/api/v1/traces/${runs[0].id}-${1 + (place % 1000)}/label`;
      return millisecondsOf(() => fetchOk(url, labelRequest("genuine", annotator)));
    };
    const alone = (): Promise<number[]> =>
      repeat(LABELS, (turn) => pause(BETWEEN_LABELS_MS).then(() => label(turn, "Alone")));

    const { workbench } = app.source;
    async function during({ id }: { id: string }): Promise<number[]> {
      await pause(GETTING_GOING_MS);
      const times = await alone();
      const job = await workbench.stopJob(id);
      if (!isActive(job)) throw new Error(`${job.title} ended before the labels did.`);
      await followJob(workbench, job);
      return times;
    }

    async function asOneOfMany(person: number): Promise<number[]> {
      await pause(Math.random() * ANNOTATORS_PACE_MS);
      return repeat(5, (turn) =>
        pause(ANNOTATORS_PACE_MS).then(() => label(5 * person + turn, `Person ${person}`)),
      );
    }

    await label(0, "Warm-up");
    const run = { model: TEST_MODEL, strategy: "think", dataset: datasets[0].id };
    const upload = { method: "POST", body: readFileSync(large) };
    const cases = {
      idle: await alone(),
      [`${ANNOTATORS} annotators`]: (
        await Promise.all(Array.from({ length: ANNOTATORS }, (_, person) => asOneOfMany(person)))
      ).flat(),
      "during a model run": await during((await workbench.startRun(run)).job as Job),
      "during an import": await during(
        JSON.parse(await fetchOk(`${app.url}/api/v1/imports?name=large.jsonl`, upload)),
      ),
    };
    const lines = Object.entries(cases).map(
      ([name, times]) =>
        `${name}: median ${shown(median(times))} ms, p95 ${shown(quantile(times, 0.95))}`,
    );
    const slowest = Math.max(...Object.values(cases).map((times) => quantile(times, 0.95)));
    return {
      summary: ["", ...lines].join("\n  "),
      meetsTarget: slowest <= quantile(cases.idle, 0.95) + TARGET_EXTRA_MS,
    };
  } finally {
    await app.dispose();
  }
}
