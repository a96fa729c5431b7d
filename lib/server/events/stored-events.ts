import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import type { GivenEvents } from "#lib/schema/given-events.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";
import { contentId } from "#lib/server/store/ids.ts";
import type { Db } from "#lib/server/store/store.ts";

const { sql } = Prisma;

export type EventsEntry = Extract<ArchiveEntry, { kind: "events" }>;

export function proposalsJobId({ dataset, story }: { dataset?: string; story?: string }): string {
  return contentId("events", dataset, story);
}

/** Leaves to be checked again whatever holds one of the stories, of `among` if that is given. */
async function outdate(tx: Db, stories: Prisma.Sql, among?: string[]): Promise<void> {
  const items = sql`(SELECT i.id FROM Story s CROSS JOIN Item i ON i.storyId = s.id WHERE ${stories})`;
  const isAmong = among ? sql`id IN ${listOf(among)}` : sql`TRUE`;
  await tx.$executeRaw`UPDATE Run SET checkerVersion = 0
    WHERE ${isAmong} AND id IN (SELECT runId FROM Trace WHERE itemId IN ${items})`;
  await tx.$executeRaw`UPDATE Dataset SET checkerVersion = 0
    WHERE ${isAmong} AND id IN (SELECT datasetId FROM DatasetRow WHERE itemId IN ${items})`;
}

/** For new runs and datasets, which were checked before the store was asked for their stories. */
export function outdateIfGivenEvents(tx: Db, ids: string[]): Promise<void> {
  return outdate(tx, sql`s.eventsAt IS NOT NULL AND s.eventsJson IS NOT NULL`, ids);
}

/** Whether any story's events have been stored or removed since then. */
export async function haveEventsChanged(db: Db, since: Date): Promise<boolean> {
  return (await db.story.count({ where: { eventsAt: { gte: since } } })) > 0;
}

/** `undefined` where the store has no such story. */
export async function findEvents(db: Db, story: string): Promise<GivenEvents | null | undefined> {
  const where = { id: contentId(story) };
  const stored = await db.story.findUnique({ where, select: { eventsJson: true } });
  return stored ? JSON.parse(stored.eventsJson ?? "null") : undefined;
}

export async function saveEvents(tx: Db, story: string, events: GivenEvents | null): Promise<void> {
  const id = contentId(story);
  const data = { eventsJson: events && JSON.stringify(events), eventsAt: new Date() };
  await tx.story.updateMany({ where: { id }, data });
  await outdate(tx, sql`s.id = ${id}`);
}

export async function* eventsEntries(db: Db, datasetIds?: string[]): AsyncIterable<EventsEntry> {
  const rows = {
    some: { datasetId: datasetIds && { in: datasetIds }, dataset: { staged: false } },
  };
  const stories = await db.story.findMany({
    where: { eventsAt: { not: null }, items: { some: { rows } } },
    select: { id: true },
    orderBy: { id: "asc" },
  });
  for (const where of stories) {
    const { textJson, eventsJson } = await db.story.findUniqueOrThrow({ where });
    if (eventsJson)
      yield { kind: "events", story: JSON.parse(textJson), ...JSON.parse(eventsJson) };
  }
}

/** A person's events outrank a model's, and otherwise the later ones stand. */
function outranks(one: GivenEvents, other: GivenEvents): boolean {
  return one.origin === other.origin ? one.updatedAt > other.updatedAt : one.origin === "edited";
}

/** Resolves to how many were taken. */
export async function restoreEvents(tx: Db, entries: EventsEntry[]): Promise<number> {
  let taken = 0;
  for (const { kind: _kind, story, ...events } of entries) {
    const stored = await findEvents(tx, story);
    if (stored === undefined || (stored && !outranks(events, stored))) continue;
    await saveEvents(tx, story, events);
    taken += 1;
  }
  return taken;
}
