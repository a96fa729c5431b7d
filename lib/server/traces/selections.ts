// Queries that list traces as `seq`, for what the bitmap index does not hold.

import { parseSearch } from "#lib/query/traces/search.ts";
import { listOf, plainText } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";

const { sql } = Prisma;

/** A table of the labels that stand. Practice and rulings count only within their study. */
export const LABELS = sql`(SELECT traceSeq, label FROM LatestLabel
  WHERE purpose = 'label' AND label IS NOT NULL)`;

export const LABELLED = sql`SELECT traceSeq AS seq FROM ${LABELS}`;

export function labelledAs(labels: string[]): Prisma.Sql {
  return sql`${LABELLED} WHERE label IN ${listOf(labels)}`;
}

/** Each value is worded as `judgedValue` words it. */
export function judgedAs(values: string[]): Prisma.Sql {
  return sql`SELECT traceSeq AS seq FROM Judgement WHERE label || ' by ' || judge IN ${listOf(values)}`;
}

export function withFacet(key: string, values: string[]): Prisma.Sql {
  return sql`SELECT traceSeq AS seq FROM TraceFacet
    WHERE key = ${plainText(key)} AND value IN ${listOf(values)}`;
}

/** `null` where the search holds no word. Its query may be given further conditions. */
export function withWords(q: string): Prisma.Sql | null {
  // A term holds only letters and digits, so between quotes it is never FTS5's syntax.
  const expression = parseSearch(q)
    .map(({ words, isPrefix }) => `"${words.join(" ")}"${isPrefix ? "*" : ""}`)
    .join(" ");
  if (expression === "") return null;
  return sql`SELECT rowid AS seq FROM TraceSearch WHERE TraceSearch MATCH ${expression}`;
}
