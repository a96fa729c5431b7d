// How many traces and labels a second one store takes, each synced to disk, when no model holds it up.
import { App } from "#lib/testing/app.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import type { Measurement } from "./parts/measurement.ts";
import { fetchOk, labelRequest, millisecondsOf, repeat, shown } from "./parts/timing.ts";
import { benchRows, seedRows } from "./parts/traces.ts";

const TRACES = 1000;
const ANNOTATORS = 50;

export async function measure(): Promise<Measurement> {
  const app = new App();
  try {
    const rows = [...benchRows(await seedRows(app), TRACES)];
    const { runs, datasets } = await app.import("traces.jsonl", rows);
    const endpoint = await scriptedEndpoint();
    endpoint.replyTo = () => rows[0]?.output ?? "";
    const model = ["--model", "instant", "--endpoint", endpoint.url, "--strategy", "rules"];
    const runMs = await millisecondsOf(() =>
      app.records("run", ...model, "--dataset", datasets[0].id, "--json"),
    );

    await app.serve();
    const labelAll = (person: number) =>
      repeat(TRACES / ANNOTATORS, (turn) => {
        const url = `${app.url}/api/v1/traces/${runs[0].id}-${turn + 1}/label`;
        return millisecondsOf(() => fetchOk(url, labelRequest("genuine", `Person ${person}`)));
      });
    const labelsMs = await millisecondsOf(() =>
      Promise.all(Array.from({ length: ANNOTATORS }, (_, person) => labelAll(person))),
    );
    const [traces, labels] = [runMs, labelsMs].map((ms) => shown((1000 * TRACES) / ms));
    return { summary: `a run stores ${traces} traces a second, and the server ${labels} labels` };
  } finally {
    await app.dispose();
  }
}
