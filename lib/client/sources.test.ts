import { readFile } from "node:fs/promises";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { filterFromParams } from "#lib/query/traces/filter.ts";
import { App } from "#lib/testing/app.ts";
import { manyRows, runRows } from "#lib/testing/rows.ts";
import { createStaticSource } from "./static-source.ts";

const app = new App();
const sources = {};
const names = new Map();
let tracker: string;

beforeAll(async () => {
  const { runs } = await app.import("a.jsonl", [...runRows("tracker"), ...runRows("guesser")]);
  const many = await app.import("many.jsonl", manyRows(130));
  for (const run of [...runs, ...many.runs]) names.set(run.name, run.id);
  tracker = names.get("tracker");
  await app.serve();
  await app.source.workbench.putLabel(`${tracker}-1`, { label: "genuine" });
  await app.source.workbench.putLabel(`${tracker}-2`, { label: "gap" });
  await app.source.workbench.putLabel(`${tracker}-2`, { label: null });
  sources.live = app.source;
  await app.cli("share", "--out", "site");
  const data = path.join(app.folder, "site", "tomscope-site", "data");
  sources.static = createStaticSource({}, (name) =>
    readFile(path.join(data, `${name}.json`), "utf8").then(JSON.parse, () => null),
  );
});
afterAll(() => app.dispose());

/** In a query, a run is written by its name. */
function filter(query: string) {
  const withIds = query.replace(/run=(\w+)/g, (_, name) => `run=${names.get(name) ?? name}`);
  return filterFromParams(new URLSearchParams(withIds));
}

const TOTALS = [
  ["", 136],
  ["run=tracker", 3],
  ["run=tracker&run=guesser&outcome=right", 4],
  ["run=unknown", 0],
  ["outcome=no-answer&outcome=wrong", 2],
  ["label=genuine", 1],
  ["label=gap", 0],
  ["run=tracker&label=none", 2],
  ["meta.order=1&outcome=right", 2],
  ["run=tracker&asks=belief", 2],
  ["run=guesser&order=0&verdict=control", 1],
  ["q=lantern", 2],
  ["q=LANT priya watched", 1],
  ["q=cafe", 2],
  ["q=看见", 1],
  ["q=见看", 0],
  ['q="missed the move"', 1],
  ['q="move the missed"', 0],
  ["q=green basket&run=guesser", 2],
  ["q=don't", 0],
  ["q=tin-box&run=tracker", 2],
  ["q=lantern OR marble", 0],
  ['q="', 0],
  ["q=*", 0],
];

describe.each(["live", "static"])("the %s source", (kind) => {
  test.each(TOTALS)("finds the traces of ?%s", async (query, total) => {
    expect((await sources[kind].getFacets(filter(query))).total).toBe(total);
    expect((await sources[kind].listTraces(filter(query))).items).toHaveLength(
      Math.min(total, 100),
    );
  });

  test("pages through every trace once", async () => {
    const first = await sources[kind].listTraces(filter(""));
    const second = await sources[kind].listTraces(filter(""), first.nextCursor);
    expect(second.nextCursor).toBeNull();
    expect(new Set([...first.items, ...second.items].map(({ id }) => id)).size).toBe(136);
  });

  test("counts a facet's alternatives as if it were not chosen", async () => {
    const { facets } = await sources[kind].getFacets(filter("run=guesser&outcome=right"));
    const counts = (key) => facets.find((facet) => facet.key === key).values;
    expect(counts("outcome").map(({ count }) => count)).toEqual([1, 1, 1]);
    expect(counts("meta.order")).toEqual([{ value: "0", title: "0", count: 1 }]);
  });

  test("knows a trace's neighbours in a filter, and other runs' answers", async () => {
    expect(
      await sources[kind].getTraceContext(`${tracker}-3`, filter("meta.order=1")),
    ).toMatchObject({
      position: 2,
      total: 4,
      previous: `${tracker}-1`,
      next: `${names.get("guesser")}-1`,
      sameItem: [{ id: `${names.get("guesser")}-3`, outcome: "no-answer" }],
    });
  });

  test("still leads on from a trace that has left the filter", async () => {
    const context = await sources[kind].getTraceContext(`${tracker}-1`, filter("label=none"));
    expect(context).toMatchObject({ position: null, next: `${tracker}-2` });
  });

  test("says when there is no such trace", async () => {
    await expect(sources[kind].getTrace("missing")).rejects.toMatchObject({ code: "not-found" });
  });
});

test.each(TOTALS)("both sources list and count ?%s alike", async (query) => {
  const { live, static: copy } = sources;
  expect(await copy.getFacets(filter(query))).toEqual(await live.getFacets(filter(query)));
  const items = async (source) => (await source.listTraces(filter(query))).items;
  expect(await items(copy)).toEqual(await items(live));
});

test("both sources compare runs and link questions alike", async () => {
  const ids = [tracker, names.get("guesser")];
  const comparison = await sources.live.compareRuns(ids);
  expect(comparison).toMatchObject({ pairs: [{ matched: 3, lost: 2 }], flipCount: 2 });
  expect(await sources.static.compareRuns(ids)).toEqual(comparison);

  const context = await sources.live.getTraceContext(`${tracker}-1`, filter(""));
  expect(context.linked).toMatchObject([{ id: `${tracker}-2` }]);
  expect(await sources.static.getTraceContext(`${tracker}-1`, filter(""))).toEqual(context);
});
