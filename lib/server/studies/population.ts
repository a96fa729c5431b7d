import {
  dividesSample,
  filterFromParams,
  METADATA_PREFIX,
  STRATUM_FACETS,
} from "#lib/query/traces/filter.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Outcome, Verdict } from "#lib/schema/record.ts";
import { MAX_STRATA, type SampleRequest } from "#lib/schema/study/study.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import { filterSql } from "#lib/server/traces/filter-sql.ts";
import type { Candidate } from "./sampling.ts";

const { sql } = Prisma;

function facetValue(facet: string): Prisma.Sql {
  if (facet === "run") return sql`t.runId`;
  if (facet === "outcome") return sql`t.outcome`;
  return sql`(SELECT value FROM TraceFacet WHERE traceSeq = t.seq AND key = ${plainText(facet)})`;
}

/** Rates are given for each run, so every run must be drawn from in each of its groups. */
export function strataOf({ sampling, strata }: SampleRequest): string[] {
  if (sampling !== "stratified") return [];
  const facets = [...new Set(["run", ...strata])];
  if (facets.length > MAX_STRATA) {
    throw new TomscopeError(
      "invalid-request",
      `strata: run is always one of them, as rates are given for each run. Name at most ${MAX_STRATA - 1} others.`,
    );
  }
  const unfit = strata.find((facet) => !dividesSample(facet));
  if (unfit === undefined) return facets;
  throw new TomscopeError(
    "invalid-request",
    `strata: "${unfit}" does not give each trace one value. Choose from ${STRATUM_FACETS.join(", ")}, or ${METADATA_PREFIX} and a column's name.`,
  );
}

/** A list ignores a misspelt name, but here that would draw from traces that were not meant. */
function readFilter(query: string): Prisma.Sql {
  const params = new URLSearchParams(query);
  const filter = filterFromParams(params);
  for (const [name, value] of params) {
    if (name === "q" || (value !== "" && Object.hasOwn(filter.facets, name))) continue;
    throw new TomscopeError(
      "invalid-request",
      `filter: "${name}=${value}" is not a filter. Write it as the query of GET /traces: run=a&run=b.`,
    );
  }
  return filterSql(filter);
}

interface Found {
  seq: number | bigint;
  id: string;
  runId: string;
  verdict: Verdict;
  outcome: Outcome;
  steps: string | null;
  gold: string | null;
  valuesJson: string;
}

/** The traces that pass the filter, but for the practice items. */
export async function readCandidates(
  db: Db,
  request: SampleRequest,
): Promise<(Candidate & { runId: string })[]> {
  const facets = strataOf(request);
  const values = facets.length > 0 ? Prisma.join(facets.map(facetValue)) : Prisma.empty;
  const found = await db.$queryRaw<Found[]>`
    SELECT t.seq, t.id, t.runId, t.verdict, t.outcome, ${facetValue("steps")} AS steps,
      ${facetValue("gold")} AS gold, json_array(${values}) AS valuesJson
    FROM Trace t WHERE ${readFilter(request.filter)}`;
  const practice = new Set(request.practice.map(({ trace }) => trace));
  return found
    .filter(({ id }) => !practice.has(id))
    .map(({ seq, valuesJson, ...trace }) => {
      const own: (string | null)[] = JSON.parse(valuesJson);
      const stratum = new URLSearchParams(facets.map((facet, at) => [facet, own[at] ?? ""]));
      return { ...trace, seq: Number(seq), stratum: stratum.toString() };
    });
}
