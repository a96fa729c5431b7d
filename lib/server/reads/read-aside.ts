import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { NO_FILTER } from "#lib/query/traces/filter.ts";
import { type Failure, fromFailure } from "#lib/schema/errors.ts";
import { askChild } from "#lib/server/fork-child.ts";
import { contentId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { withMatcher } from "#lib/server/traces/index/matcher.ts";
import { LONG_READS, type LongRead } from "./long-reads.ts";

type Reads = typeof LONG_READS;
type Inputs<Name extends LongRead> =
  Parameters<Reads[Name]> extends [Db, ...infer Rest] ? Rest : never;

/** In traces. Going over this many takes about as long as starting a process. */
const MOST_READ_HERE = 20_000;

const oneAtATime = pLimit(1);
const remembered = new LRUCache<string, Promise<unknown>>({ max: 8 });

/** Changes with any published trace, and with any run's name or standing. */
async function versionOf(store: Store): Promise<unknown> {
  const select = { id: true, name: true, datasetId: true, archivedAt: true };
  const runs = await store.read.run.findMany({ where: { staged: false }, select });
  return [runs, await withMatcher(store, NO_FILTER, async ({ index }) => index.version)];
}

async function readInChild(store: Store, name: LongRead, inputs: unknown[]): Promise<unknown> {
  type Reply = { result: unknown; error?: Failure };
  const { result, error } = await askChild<Reply>("read-process", [store.directory, name, inputs]);
  if (error) throw fromFailure(error);
  return result;
}

/** For the web process. Over many `traces`, nobody else waits for the read, and its result is kept. */
export async function readAside<Name extends LongRead>(
  store: Store,
  traces: number,
  name: Name,
  ...inputs: Inputs<Name>
): Promise<Awaited<ReturnType<Reads[Name]>>> {
  if (traces <= MOST_READ_HERE)
    return Reflect.apply(LONG_READS[name], null, [store.read, ...inputs]);
  const key = contentId(store.directory, name, inputs, await versionOf(store));
  const reading = remembered.get(key) ?? oneAtATime(readInChild, store, name, inputs);
  remembered.set(key, reading);
  reading.catch(() => remembered.delete(key));
  return (await reading) as Awaited<ReturnType<Reads[Name]>>;
}
