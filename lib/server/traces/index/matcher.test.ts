import fc from "fast-check";
import { expect, test } from "vitest";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import { NEEDS_RECHECK, recheckOutdated } from "#lib/server/checking/recheck.ts";
import { discardStaged } from "#lib/server/imports/discard-staged.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { openStore, type Store } from "#lib/server/store/store.ts";
import { importInto, storeOf } from "#lib/server/studies/testing/team.ts";
import { runRows } from "#lib/testing/rows.ts";
import { getTraceContext, listTraces } from "../browse.ts";
import { countFacets } from "../count-facets.ts";
import { filterSql } from "../filter-sql.ts";
import { BLOCK_TRACES } from "./blocks.ts";

const HOOKS = { signal: new AbortController().signal, onProgress() {} };
const TEMPLATES = [...runRows("tracker"), ...runRows("guesser")];

/** `batch` has two values in the first run, and too many to list in the others. */
const rowsOf = (model: string, count: number, batches: number) =>
  Array.from({ length: count }, (_, place) => ({
    ...TEMPLATES[place % TEMPLATES.length],
    model,
    batch: place % batches,
  }));

async function storedSeqs({ read }: Store, filter: TraceFilter): Promise<number[]> {
  const rows =
    await read.$queryRaw`SELECT seq FROM Trace t WHERE ${filterSql(filter)} ORDER BY seq`;
  return rows.map(({ seq }) => Number(seq));
}

async function expectAgreement(store: Store, seed: number) {
  const runs = (await store.read.run.findMany()).map(({ id }) => id);
  const some = (values: string[]) => fc.subarray(values, { minLength: 1, maxLength: 2 });
  const facets = fc.record(
    {
      run: some(runs),
      outcome: some(["right", "wrong"]),
      label: some(["none", "gap"]),
      "meta.batch": some(["0", "1", "77"]),
      without: some(["unread", "none"]),
      archived: some(["true", "false"]),
    },
    { requiredKeys: [] },
  );
  const filters = fc.record({ q: fc.constantFrom("", "", "marb", '"tin box"'), facets });
  const traces = await store.read.trace.findMany({
    select: { seq: true, id: true, outcome: true },
  });
  const bySeq = new Map(traces.map((trace) => [trace.seq, trace]));
  for (const filter of fc.sample(filters, { seed, numRuns: 25 })) {
    const seqs = await storedSeqs(store, filter);
    const ids = seqs.map((seq) => bySeq.get(seq).id);
    const { items } = await listTraces(store, filter, {
      limit: 3,
      cursor: String(BLOCK_TRACES - 1),
    });
    expect(items.map(({ id }) => id)).toEqual(
      ids.filter((_, at) => seqs[at] >= BLOCK_TRACES - 1).slice(0, 3),
    );

    const counted = await countFacets(store, filter);
    expect(counted.total).toBe(seqs.length);
    const [facet] = counted.facets.filter(({ key }) => key === "meta.batch");
    for (const { value, count } of facet?.values.slice(0, 2) ?? []) {
      const narrowed = { ...filter, facets: { ...filter.facets, "meta.batch": [value] } };
      expect(count).toBe((await storedSeqs(store, narrowed)).length);
    }
    if (ids.length === 0) continue;
    expect(await getTraceContext(store, ids.at(-1), filter)).toMatchObject({
      position: ids.length,
      previous: ids.at(-2) ?? null,
      next: null,
    });
  }
}

test("the index finds what SQL finds, through imports, labels, rechecks and deletions", async () => {
  const store = await storeOf([
    ...rowsOf("few", BLOCK_TRACES + 100, 2),
    ...rowsOf("many", 400, 100),
  ]);
  const [few, many] = await store.read.run.findMany({ orderBy: { name: "asc" } });
  const setRun = (id: string, data: object) =>
    store.write((tx) => tx.run.update({ where: { id }, data }));
  await expectAgreement(store, 1);
  const { facets } = await countFacets(store, { q: "", facets: { run: [few.id] } });
  expect(facets.find(({ key }) => key === "meta.batch").values).toHaveLength(2);

  await putLabel(store, `${few.id}-${BLOCK_TRACES}`, { annotator: "Ada", label: "gap" });
  await setRun(many.id, { archivedAt: new Date() });
  await store.write((tx) =>
    tx.item.updateMany({
      data: {
        contentJson: JSON.stringify({ question: "Where?", answer: "tin_box", choices: null }),
      },
    }),
  );
  await setRun(few.id, NEEDS_RECHECK);
  await recheckOutdated(store, HOOKS);
  await expectAgreement(store, 2);

  // Another process deletes the last run, and its numbers go to new traces.
  const other = openStore(store.directory);
  await other.write((tx) => tx.run.update({ where: { id: many.id }, data: { staged: true } }));
  await discardStaged(other);
  await importInto(other, rowsOf("later", 300, 50).toReversed());
  await expectAgreement(store, 3);
  await expectAgreement(other, 4);
  await other.close();
});
