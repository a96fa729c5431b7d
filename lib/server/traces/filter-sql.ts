import {
  JUDGED,
  type TraceFilter,
  UNLABELLED,
  WITH_ARCHIVED,
  WITHOUT_RULE,
} from "#lib/query/traces/filter.ts";
import { parseSearch } from "#lib/query/traces/search.ts";
import { listOf, plainText } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";

const { sql } = Prisma;

function isListed({ facets }: TraceFilter): Prisma.Sql {
  const isPutAway = facets[WITH_ARCHIVED]?.includes("true")
    ? sql`FALSE`
    : sql`archivedAt IS NOT NULL AND id NOT IN ${listOf(facets.run ?? [])}`;
  return sql`t.runId NOT IN (SELECT id FROM Run WHERE staged OR (${isPutAway}))`;
}

/** A table of the labels that stand. Practice and rulings count only within their study. */
export const LABELS = sql`(SELECT traceSeq, label FROM LatestLabel
  WHERE purpose = 'label' AND label IS NOT NULL)`;

const IS_LABELLED = sql`t.seq IN (SELECT traceSeq FROM ${LABELS})`;

/** A table of judges' labels, each worded as `judgedValue` words it. */
export const JUDGEMENTS = sql`(SELECT traceSeq, label || ' by ' || judge AS value FROM Judgement)`;

function hasLabel(values: string[]): Prisma.Sql {
  const labelled = sql`t.seq IN (SELECT traceSeq FROM ${LABELS} WHERE label IN ${listOf(values)})`;
  return values.includes(UNLABELLED) ? sql`(${labelled} OR NOT ${IS_LABELLED})` : labelled;
}

function hasFacet([key, values]: [string, string[]]): Prisma.Sql {
  if (key === "run") return sql`t.runId IN ${listOf(values)}`;
  if (key === "outcome") return sql`t.outcome IN ${listOf(values)}`;
  if (key === "label") return hasLabel(values);
  if (key === JUDGED) {
    return sql`t.seq IN (SELECT traceSeq FROM ${JUDGEMENTS} WHERE value IN ${listOf(values)})`;
  }
  if (key === WITHOUT_RULE) return sql`NOT ${hasFacet(["wrote", values])}`;
  return sql`EXISTS (SELECT 1 FROM TraceFacet own
    WHERE own.traceSeq = t.seq AND own.key = ${plainText(key)} AND own.value IN ${listOf(values)})`;
}

/** For FTS5's MATCH. A term holds only letters and digits, so between quotes it is never syntax. */
export function searchExpression(q: string): string {
  return parseSearch(q)
    .map(({ words, isPrefix }) => `"${words.join(" ")}"${isPrefix ? "*" : ""}`)
    .join(" ");
}

function hasWords(q: string): Prisma.Sql {
  const expression = searchExpression(q);
  if (expression === "") return sql`FALSE`;
  return sql`t.seq IN (SELECT rowid FROM TraceSearch WHERE TraceSearch MATCH ${expression})`;
}

/** The condition on `Trace t` for queries that join on a filter. Lists use the bitmap index. */
export function filterSql(filter: TraceFilter): Prisma.Sql {
  const facets = Object.entries(filter.facets).filter(([key]) => key !== WITH_ARCHIVED);
  const conditions = [isListed(filter), ...facets.map(hasFacet)];
  if (filter.q.trim() !== "") conditions.push(hasWords(filter.q));
  return Prisma.join(conditions, " AND ");
}
