import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ErrorReply } from "#lib/schema/errors.ts";
import { OPERATIONS } from "#lib/schema/operations.ts";
import { App } from "#lib/testing/app.ts";
import { MARBLE, runRows } from "#lib/testing/rows.ts";

const app = new App();
let runId: string;
let datasetId: string;

beforeAll(async () => {
  const { runs, datasets } = await app.import("a.jsonl", runRows("tracker"));
  runId = runs[0].id;
  datasetId = datasets[0].id;
  await app.serve();
});
afterAll(() => app.dispose());

async function call(method: string, route: string, body?: unknown, headers = {}) {
  const sent = typeof body === "string" ? body : JSON.stringify(body);
  const response = await fetch(`${app.url}/api/v1${route}`, { method, body: sent, headers });
  return { status: response.status, body: await response.json() };
}

test("the OpenAPI document lists exactly the routes that exist", async () => {
  const { paths } = (await call("GET", "/openapi.json")).body;
  const documented = Object.entries(paths).flatMap(([route, methods]) =>
    Object.keys(methods).map((method) => `${method} ${route}`),
  );
  const existing = readdirSync("app/api/v1", { recursive: true })
    .filter((file) => file.endsWith("route.ts"))
    .flatMap((file) => {
      const route = `/${path.dirname(file)}`.replace("[id]", "{id}");
      const source = readFileSync(path.join("app/api/v1", file), "utf8");
      const methods = source.matchAll(/export const (\w+)/g);
      return Array.from(methods, ([, method]) => `${method.toLowerCase()} ${route}`);
    });
  expect(documented.sort()).toEqual(existing.sort());
});

test.each([
  ["listRuns", () => "/runs"],
  ["getRun", () => `/runs/${runId}`],
  ["listTraces", () => "/traces?run=&q=&limit=&cursor="],
  ["getTrace", () => `/traces/${runId}-1`],
  ["getTraceContext", () => `/traces/${runId}-1/context`],
  ["getFacets", () => "/facets"],
  ["listDatasets", () => "/datasets"],
  ["listDatasetRows", () => `/datasets/${datasetId}/rows`],
  ["getDataset", () => `/datasets/${datasetId}`],
  ["compareRuns", () => `/comparison?run=${runId}&run=${runId}`],
  ["getModels", () => "/models"],
  ["getViewer", () => "/viewer"],
])("the reply of %s is as documented", async (name, route) => {
  const { status, body } = await call("GET", route());
  expect(status).toBe(200);
  expect(OPERATIONS[name].reply.parse(body)).toEqual(body);
});

test("a run's accuracy comes with its n, stories, interval and slices", async () => {
  const { summary } = (await call("GET", `/runs/${runId}`)).body;
  expect(summary.accuracy).toMatchObject({ hits: 3, n: 3, stories: 2, interval: { high: 1 } });
  expect(summary.slices).toMatchObject([
    { key: "meta.order", values: [{ value: "0" }, { value: "1", accuracy: { n: 2 } }] },
  ]);
});

test.each([
  ["GET", "/traces?limit=0", undefined, 400],
  ["GET", "/traces?cursor=x", undefined, 400],
  ["GET", "/traces/missing", undefined, 404],
  ["GET", "/nothing", undefined, 404],
  ["GET", "/export?run=missing", undefined, 404],
  ["PUT", "/traces/missing/label", { label: "gap" }, 404],
  ["PUT", "/traces/missing/label", { label: "great" }, 400],
  ["PUT", "/traces/missing/label", "{", 400],
  ["POST", "/ask", { model: "m", strategy: "guess", story: "s", question: "q" }, 400],
  ["POST", "/runs", { model: "m", strategy: "think", dataset: "missing" }, 404],
  ["POST", "/endpoints", { name: "a", url: "http://127.0.0.1/v1", keyVariable: "sk-abc" }, 400],
  ["POST", "/endpoints", { name: "a", url: "http://me:secret@127.0.0.1/v1" }, 400],
])("%s %s with %j is an error %i", async (method, route, body, status) => {
  const reply = await call(method, route, body);
  expect(reply.status).toBe(status);
  expect(ErrorReply.parse(reply.body).error.message).not.toBe("");
});

describe("a label", () => {
  const put = (body) => call("PUT", `/traces/${runId}-1/label`, body);
  const labelOf = async (name) => {
    const { labels } = (await call("GET", `/traces/${runId}-1`)).body;
    return labels.find(({ annotator }) => annotator === name);
  };

  test("needs only its value, and gets the server's user as its author", async () => {
    const { annotator } = (await call("GET", "/viewer")).body;
    expect((await put({ label: "unclear" })).status).toBe(200);
    expect(await labelOf(annotator)).toMatchObject({ label: "unclear", rubricVersion: 1 });
  });

  test("that is sent again adds nothing, and does not undo a later one", async () => {
    const first = { annotator: "Ada", label: "gap", revisionId: "ada-1", parent: null };
    const stored = await put(first);
    await put({ annotator: "Ada", label: "genuine", parent: "ada-1" });
    expect(await put(first)).toEqual(stored);
    expect(await labelOf("Ada")).toMatchObject({ label: "genuine", parent: "ada-1" });
    expect((await put({ ...first, label: "shortcut" })).status).toBe(409);
  });

  test("from a stale view is refused", async () => {
    await put({ annotator: "Bo", label: "gap", parent: null });
    expect((await put({ annotator: "Bo", label: "genuine", parent: null })).status).toBe(409);
    expect(await labelOf("Bo")).toMatchObject({ label: "gap" });
  });

  test("keeps a mark only if its quote is at its offsets", async () => {
    const { start, end, text: quote } = (await call("GET", `/traces/${runId}-1`)).body.steps.at(-1);
    const mark = { kind: "first-error", call: 0, start, end, quote };
    const label = { annotator: "Cy", label: "mistaken" };
    expect((await put({ ...label, marks: [{ ...mark, start: start + 1 }] })).status).toBe(400);
    await put({ ...label, marks: [mark] });
    expect((await labelOf("Cy")).marks).toEqual([mark]);
  });
});

test("a bad upload fails its job with file, row and cause", async () => {
  const { getJob } = app.source.workbench;
  const rows = `story,question\n"${MARBLE}",Where?\nAnother story.,\n`;
  const address = `${app.url}/api/v1/imports?name=mine.csv`;
  const { id } = await (await fetch(address, { method: "POST", body: rows })).json();
  await expect
    .poll(() => getJob(id), { timeout: 60_000 })
    .toMatchObject({
      status: "failed",
      error: { message: expect.stringMatching(/mine\.csv, row 3.*question/) },
    });
  await expect.poll(() => readdirSync(path.join(app.data, "uploads"))).toEqual([]);
});

describe("access", () => {
  test("another host name is refused", async () => {
    const response = await new Promise((resolve) =>
      get(`${app.url}/api/v1/runs`, { headers: { host: "rebound.example" } }, resolve),
    );
    expect(JSON.parse(await text(response)).error.code).toBe("forbidden");
  });

  test("another site may not write", async () => {
    const write = (origin) => call("PUT", `/traces/${runId}-2/label`, { label: "gap" }, { origin });
    expect((await write("https://other.example")).status).toBe(403);
    expect((await write("null")).status).toBe(403);
    expect((await write(app.url)).status).toBe(200);
  });
});
