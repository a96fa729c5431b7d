import { sumBy } from "#lib/lists/sums.ts";
import { modelSize } from "#lib/query/figures/model-size.ts";
import { portableWording } from "#lib/query/rules/grouping.ts";
import { usageFilters } from "#lib/query/rules/usage.ts";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Rate } from "#lib/schema/rate.ts";
import type { RuleStatus } from "#lib/schema/record.ts";
import type { RuleGroup, RuleGroupDetail, RuleLibrary } from "#lib/schema/rules/rule-library.ts";
import { PARTICULAR, SIMULATOR, UNREAD } from "#lib/schema/rules/rule-names.ts";
import type { RunHeading } from "#lib/schema/run.ts";
import { listOf, plainText } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import { filterSql } from "#lib/server/traces/filter-sql.ts";
import { clusteredRate } from "#lib/stats/rate.ts";
import { WORKED_EXAMPLES } from "#lib/strategies/prompts/examples.ts";
import { CLUSTER } from "../traces/cluster-sql.ts";

const { sql } = Prisma;

const MOST_GROUPS = 200;
const MOST_WORDINGS = 100;
const WORDINGS_TRIED = 5;

/** The simulator is no model, and a probe asks one story many times over. */
const runSources = (archived: boolean): Prisma.Sql => sql`SELECT id, CASE
    WHEN json_extract(settingsJson, '$.probeOf') IS NOT NULL THEN 'probes'
    WHEN model = ${SIMULATOR} THEN 'simulator'
    ELSE 'models' END AS source
  FROM Run WHERE NOT staged AND (${archived} OR archivedAt IS NULL)`;
const RULES = sql`TraceRule r JOIN Trace t ON t.seq = r.traceSeq`;

function isCounted(archived: boolean): Prisma.Sql {
  return sql`t.runId IN (SELECT id FROM (${runSources(archived)}) WHERE source = 'models')`;
}

const EXAMPLE_RULES = WORKED_EXAMPLES.flatMap(({ rules }) => rules).map((rule) =>
  rule.toLowerCase().replace(/\.$/, ""),
);
const IS_COPY = sql`(trim(lower(r.textJson), '".') IN ${listOf(EXAMPLE_RULES)})`;

/** The driver gives every count as a BigInt. */
async function rowsOf<Row>(db: Db, query: Prisma.Sql): Promise<Row[]> {
  const rows = await db.$queryRaw<object[]>(query);
  const plain = ([name, value]: [string, unknown]) => [
    name,
    typeof value === "bigint" ? Number(value) : value,
  ];
  return rows.map((row) => Object.fromEntries(Object.entries(row).map(plain)));
}

/** `members` has rows of `name` and `seq`. Gives the accuracy of each name's traces. */
async function accuracies(db: Db, members: Prisma.Sql): Promise<(name: string) => Rate> {
  // Stories with equal counts come back as one row, so the reply stays small for any store.
  const rows = await rowsOf<{ name: string; hits: number; n: number; stories: number }>(
    db,
    sql`SELECT name, hits, n, count(*) AS stories FROM (
      SELECT m.name, sum(t.outcome = 'right') AS hits, count(*) AS n
      FROM (${members}) m JOIN Trace t ON t.seq = m.seq
        JOIN Item i ON i.id = t.itemId JOIN Story s ON s.id = i.storyId
      WHERE t.outcome != 'ungraded'
      GROUP BY m.name, ${CLUSTER}
    ) GROUP BY name, hits, n`,
  );
  return (name) =>
    clusteredRate(
      rows
        .filter((row) => row.name === name)
        .flatMap(({ hits, n, stories }) => Array.from({ length: stories }, () => ({ hits, n }))),
    );
}

async function accuracyOf(db: Db, filter: TraceFilter): Promise<Rate> {
  const members = sql`SELECT '' AS name, t.seq FROM Trace t WHERE ${filterSql(filter)}`;
  return (await accuracies(db, members))("");
}

type Counts = Pick<RuleGroup, "key" | "written" | "copies" | "wordings"> & {
  runsJson: string;
  logicJson: string | null;
};

function countGroups(db: Db, where: Prisma.Sql): Promise<Counts[]> {
  return rowsOf(
    db,
    sql`SELECT r.groupKey AS key, min(r.logicJson) AS logicJson, count(*) AS written,
        sum(${IS_COPY}) AS copies, count(DISTINCT r.textJson) AS wordings,
        json_group_array(DISTINCT t.runId) AS runsJson
      FROM ${RULES} WHERE ${where} GROUP BY r.groupKey ORDER BY written DESC, key`,
  );
}

function toGroup(
  { logicJson, runsJson, ...counts }: Counts,
  wordings: string[],
  accuracy: Rate,
): RuleGroup {
  const wording = logicJson && portableWording(counts.key, wordings.slice(0, WORDINGS_TRIED));
  return {
    ...counts,
    runs: JSON.parse(runsJson),
    logic: logicJson && JSON.parse(logicJson),
    wording,
    accuracy,
  };
}

async function countSetAside(db: Db, archived: boolean): Promise<RuleLibrary["setAside"]> {
  type Row = Omit<RuleLibrary["setAside"][number], "runs"> & { runsJson: string };
  const rows = await rowsOf<Row>(
    db,
    sql`SELECT run.source, count(*) AS written, json_group_array(DISTINCT run.id) AS runsJson
      FROM (${runSources(archived)}) run JOIN Trace t ON t.runId = run.id JOIN TraceRule r ON r.traceSeq = t.seq
      WHERE run.source != 'models' GROUP BY run.source ORDER BY run.source`,
  );
  return rows.map(({ runsJson, ...row }) => ({ ...row, runs: JSON.parse(runsJson) }));
}

export async function getRuleLibrary(db: Db, archived = false): Promise<RuleLibrary> {
  const counted = isCounted(archived);
  const all = await countGroups(db, counted);
  const read = all.filter(({ logicJson }) => logicJson !== null);
  const listed = read.slice(0, MOST_GROUPS);
  const keys = listOf(listed.map(({ key }) => key));
  const wordings = await rowsOf<{ key: string; textJson: string }>(
    db,
    sql`SELECT key, textJson FROM (
      SELECT r.groupKey AS key, r.textJson,
        row_number() OVER (PARTITION BY r.groupKey ORDER BY count(*) DESC, r.textJson) AS rank
      FROM ${RULES} WHERE r.groupKey IN ${keys} AND ${counted} GROUP BY r.groupKey, r.textJson
    ) WHERE rank <= ${WORDINGS_TRIED} ORDER BY rank`,
  );
  const accuracy = await accuracies(
    db,
    sql`SELECT value AS name, t.seq FROM TraceFacet JOIN Trace t ON t.seq = traceSeq
      WHERE key = 'wrote' AND value IN ${keys} AND ${counted}`,
  );
  const textsOf = (key: string): string[] =>
    wordings.filter((row) => row.key === key).map(({ textJson }) => JSON.parse(textJson));
  const timesWritten = (key: string): number => all.find((row) => row.key === key)?.written ?? 0;
  return {
    groups: listed.map((counts) => toGroup(counts, textsOf(counts.key), accuracy(counts.key))),
    totalGroups: read.length,
    written: sumBy(all, ({ written }) => written),
    unread: timesWritten(UNREAD),
    particular: timesWritten(PARTICULAR),
    setAside: await countSetAside(db, archived),
  };
}

async function commonestWordings(
  db: Db,
  isMember: Prisma.Sql,
): Promise<RuleGroupDetail["commonest"]> {
  type Row = { textJson: string; written: number; copies: number; runsJson: string; trace: string };
  const rows = await rowsOf<Row>(
    db,
    sql`SELECT r.textJson, count(*) AS written, sum(${IS_COPY}) AS copies,
        json_group_array(DISTINCT t.runId) AS runsJson, min(t.id) AS trace
      FROM ${RULES} WHERE ${isMember}
      GROUP BY r.textJson ORDER BY written DESC, r.textJson LIMIT ${MOST_WORDINGS}`,
  );
  return rows.map(({ textJson, written, copies, runsJson, trace }) => ({
    text: JSON.parse(textJson),
    written,
    isCopy: copies > 0,
    runs: JSON.parse(runsJson),
    trace,
  }));
}

export async function getRuleGroup(
  db: Db,
  key: string,
  archived = false,
): Promise<RuleGroupDetail> {
  const isMember = sql`r.groupKey = ${plainText(key)} AND ${isCounted(archived)}`;
  const [counts] = await countGroups(db, isMember);
  // A link to a rule keeps working when all the runs that wrote it have been archived.
  if (!counts && !archived) return getRuleGroup(db, key, true);
  if (!counts) throw new TomscopeError("not-found", "No model's run has written this rule.");
  const commonest = await commonestWordings(db, isMember);
  const writers = await rowsOf<RunHeading & { written: number; copies: number }>(
    db,
    sql`SELECT run.id, run.name, run.model, run.strategy, count(*) AS written, sum(${IS_COPY}) AS copies
      FROM ${RULES} JOIN Run run ON run.id = t.runId
      WHERE ${isMember} GROUP BY run.id ORDER BY written DESC, run.name`,
  );
  const statuses = await rowsOf<{ status: RuleStatus; written: number }>(
    db,
    sql`SELECT r.status, count(*) AS written FROM ${RULES} WHERE ${isMember} GROUP BY r.status`,
  );
  const filters = usageFilters(
    key,
    writers.map(({ id }) => id),
  );
  return {
    ...toGroup(
      counts,
      commonest.map(({ text }) => text),
      await accuracyOf(db, filters.wrote),
    ),
    commonest,
    writers: writers.map((writer) => ({ ...writer, size: modelSize(writer) })),
    statuses: Object.fromEntries(statuses.map(({ status, written }) => [status, written])),
    followed: await accuracyOf(db, filters.followed),
    others: await accuracyOf(db, filters.others),
  };
}
