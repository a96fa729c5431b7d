import {
  archivedRunsIn,
  type Condition,
  conditionsOf,
  searches,
} from "#lib/query/traces/conditions.ts";
import { JUDGED, type TraceFilter, UNLABELLED } from "#lib/query/traces/filter.ts";
import { listOf, plainText } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";
import { judgedAs, LABELLED, labelledAs, withWords } from "./selections.ts";

const { sql } = Prisma;

function isListed(filter: TraceFilter): Prisma.Sql {
  const shown = archivedRunsIn(filter);
  const isPutAway =
    shown === "all" ? sql`FALSE` : sql`archivedAt IS NOT NULL AND id NOT IN ${listOf(shown)}`;
  return sql`t.runId NOT IN (SELECT id FROM Run WHERE staged OR (${isPutAway}))`;
}

function hasLabel(values: string[]): Prisma.Sql {
  const labelled = sql`t.seq IN (${labelledAs(values)})`;
  return values.includes(UNLABELLED) ? sql`(${labelled} OR t.seq NOT IN (${LABELLED}))` : labelled;
}

function hasValue(facet: string, values: string[]): Prisma.Sql {
  if (facet === "run") return sql`t.runId IN ${listOf(values)}`;
  if (facet === "outcome") return sql`t.outcome IN ${listOf(values)}`;
  if (facet === "label") return hasLabel(values);
  if (facet === JUDGED) return sql`t.seq IN (${judgedAs(values)})`;
  return sql`EXISTS (SELECT 1 FROM TraceFacet own WHERE own.traceSeq = t.seq
    AND own.key = ${plainText(facet)} AND own.value IN ${listOf(values)})`;
}

function meets({ facet, values, isNegated }: Condition): Prisma.Sql {
  return isNegated ? sql`NOT ${hasValue(facet, values)}` : hasValue(facet, values);
}

function hasWords(q: string): Prisma.Sql {
  const found = withWords(q);
  return found ? sql`t.seq IN (${found})` : sql`FALSE`;
}

/** The condition on `Trace t` for queries that join on a filter. Lists use the bitmap index. */
export function filterSql(filter: TraceFilter): Prisma.Sql {
  const conditions = [isListed(filter), ...conditionsOf(filter).map(meets)];
  if (searches(filter)) conditions.push(hasWords(filter.q));
  return Prisma.join(conditions, " AND ");
}
