import { searches } from "#lib/query/traces/conditions.ts";
import { filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";
import type { TraceIndex } from "#lib/query/traces/trace-index.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import {
  figureKey,
  type PartName,
  type SiteManifest,
  type SiteParts,
} from "#lib/schema/share/site.ts";
import { type DataSource, FIGURE_CALLS, type Figures } from "./source.ts";

/** Resolves to `null` for a part that the copy does not have. */
export type ReadPart = (name: string) => Promise<unknown>;

function missing(what: string): TomscopeError {
  return new TomscopeError("not-found", `This copy does not hold ${what}.`);
}

function isUnfiltered(filter: TraceFilter): boolean {
  return filterToParams(filter).size === 0;
}

/** Keeps what `load` gives, but not its failure: a phone's network comes and goes. */
function once<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  return () => {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** Answers the screens' questions from a site's files, and fetches each only when it must. */
export function createStaticSource(site: SiteManifest, readPart: ReadPart): DataSource {
  async function read<Name extends PartName>(name: Name, what: string): Promise<SiteParts[Name]> {
    const part = await readPart(name);
    if (part === null) throw missing(what);
    return part as SiteParts[Name];
  }

  const runs = once(() => read("runs", "any run"));
  const start = once(() => read("start", "a list of traces"));
  const texts = once(() => read("texts", "the texts to search"));
  const figureNumbers = once(() => read("figures", "these figures"));
  const wholeIndex = once(async () => {
    const loading = [
      import("#lib/query/traces/trace-index.ts"),
      read("index", "an index"),
    ] as const;
    const [{ TraceIndex }, index] = await Promise.all(loading);
    return new TraceIndex(index);
  });

  async function indexFor(filter: TraceFilter): Promise<TraceIndex> {
    const [index, searched] = await Promise.all([wholeIndex(), searches(filter) ? texts() : null]);
    if (searched) index.texts = searched;
    return index;
  }

  /** A trace's record and its context are asked for together, and lie in one file. */
  const reading = new Map<string, Promise<SiteParts[`traces/${string}`]>>();
  function readTrace(id: string): Promise<SiteParts[`traces/${string}`]> {
    if (!/^[\w-]+$/.test(id)) return Promise.reject(missing("that trace"));
    const part =
      reading.get(id) ?? read(`traces/${id}`, "that trace").finally(() => reading.delete(id));
    reading.set(id, part);
    return part;
  }

  async function readFigure(call: string, args: unknown[]): Promise<unknown> {
    const number = (await figureNumbers())[figureKey(call, args)];
    if (number === undefined) throw missing("these figures");
    return read(`figures/${number}`, "these figures");
  }

  return {
    listRuns: runs,
    listTraces: async (filter, cursor) =>
      isUnfiltered(filter) && !cursor
        ? (await start()).page
        : (await indexFor(filter)).list(filter, cursor),
    getFacets: async (filter) =>
      isUnfiltered(filter) ? (await start()).facets : (await indexFor(filter)).facets(filter),
    getTrace: async (id) => (await readTrace(id)).record,
    async getTraceContext(id, filter) {
      if (isUnfiltered(filter)) return (await readTrace(id)).context;
      const context = (await indexFor(filter)).context(id, filter);
      if (!context) throw missing("that trace");
      return context;
    },
    async compareRuns(ids) {
      const loading = [import("#lib/query/figures/compare.ts"), wholeIndex(), runs()] as const;
      const [{ compareRuns }, index, all] = await Promise.all(loading);
      const chosen = ids.flatMap((id) => all.find((run) => run.id === id) ?? []);
      if (chosen.length < ids.length) throw missing("that run");
      return compareRuns(chosen.map((run) => index.compared(run)));
    },
    async getProbeScores(ids) {
      const { scoreRuns } = await import("#lib/query/probes/probe-scores.ts");
      return scoreRuns(ids, await runs(), async ({ id }) => (await wholeIndex()).scored(id));
    },
    listTours: async () => site.tours,
    figures: Object.fromEntries(
      FIGURE_CALLS.map((call) => [call, (...args: unknown[]) => readFigure(call, args)]),
    ) as Figures,
    site,
    workbench: null,
  };
}
