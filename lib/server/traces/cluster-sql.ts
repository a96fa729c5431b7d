import { FAMILY_FACET } from "#lib/query/traces/facets.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";

/** `clusterOf` for queries on `Trace t` and its `Story s`: what an interval counts as one story. */
export const CLUSTER = Prisma.sql`coalesce(
  (SELECT char(10) || family.value FROM TraceFacet family
    WHERE family.traceSeq = t.seq AND family.key = ${FAMILY_FACET}),
  s.key)`;
