import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { AssignmentState, StudyItemKind } from "#lib/schema/study/study.ts";
import { insertRows, listOf, plainText } from "#lib/server/store/bulk.ts";
import type { Assignment } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import { listSetups } from "./stored-study.ts";

type StudyHead = Extract<ArchiveEntry, { kind: "study" }>;
type ItemEntry = Extract<ArchiveEntry, { kind: "study-item" }>;
export type StudyEntry = StudyHead | ItemEntry;

/** Below the number of parameters that Prisma can put in one ordered query. */
const ITEMS_PER_READ = 200;

async function* itemEntries(db: Db, studyId: string): AsyncIterable<ItemEntry> {
  let after = 0;
  while (true) {
    const items = await db.studyItem.findMany({
      where: { studyId, traceSeq: { gt: after } },
      include: { trace: { select: { id: true } }, assignments: { orderBy: { annotator: "asc" } } },
      orderBy: { traceSeq: "asc" },
      take: ITEMS_PER_READ,
    });
    if (items.length === 0) return;
    for (const { trace, traceSeq, kind, stratum, position, assignments } of items) {
      after = traceSeq;
      yield {
        kind: "study-item",
        study: studyId,
        trace: trace.id,
        use: StudyItemKind.parse(kind),
        stratum,
        position,
        assignments: assignments.map(({ id, annotator, position, state, heldUntil }) => ({
          id,
          annotator,
          position,
          state: AssignmentState.parse(state),
          heldUntil: heldUntil.toISOString(),
        })),
      };
    }
  }
}

/** The studies whose traces all belong to these runs. Part of a sample would give wrong rates. */
export async function* studyEntries(db: Db, runIds: string[]): AsyncIterable<StudyEntry> {
  for (const study of (await listSetups(db)).toReversed()) {
    const outside = await db.$queryRaw<unknown[]>`
      SELECT 1 FROM StudyItem i JOIN Trace t ON t.seq = i.traceSeq
      WHERE i.studyId = ${study.id} AND t.runId NOT IN ${listOf(runIds)} LIMIT 1`;
    if (outside.length > 0) continue;
    yield { kind: "study", ...study };
    yield* itemEntries(db, study.id);
  }
}

type PlacedItem = ItemEntry & { traceSeq: number };

async function withSeqs(tx: Db, items: ItemEntry[]): Promise<PlacedItem[]> {
  const traces = await tx.$queryRaw<{ id: string; seq: number | bigint }[]>`
    SELECT id, seq FROM Trace WHERE id IN ${listOf(items.map(({ trace }) => trace))}`;
  const seqs = new Map(traces.map(({ id, seq }) => [id, Number(seq)]));
  return items.map((item) => {
    const traceSeq = seqs.get(item.trace);
    if (traceSeq !== undefined) return { ...item, traceSeq };
    throw new TomscopeError(
      "bad-file",
      `The archive has ${item.trace} in a study, but no such trace.`,
    );
  });
}

/** Where a person went on in both stores, what the archive adds goes to the end of their queue. */
async function restoreAssignments(tx: Db, studyId: string, items: PlacedItem[]): Promise<number> {
  const known = new Set<string>();
  const ends = new Map<string, number>();
  function take(assignment: Assignment): void {
    known.add(`${assignment.traceSeq} ${assignment.annotator}`);
    ends.set(assignment.annotator, assignment.position + 1);
  }
  const stored = await tx.assignment.findMany({ where: { studyId }, orderBy: { position: "asc" } });
  stored.forEach(take);

  const archived = items.flatMap(({ traceSeq, assignments }) =>
    assignments.map(({ annotator, heldUntil, ...rest }): Assignment => {
      return {
        ...rest,
        studyId,
        traceSeq,
        annotator: plainText(annotator),
        heldUntil: new Date(heldUntil),
      };
    }),
  );
  const added: Assignment[] = [];
  for (const assignment of archived.sort((a, b) => a.position - b.position)) {
    if (known.has(`${assignment.traceSeq} ${assignment.annotator}`)) continue;
    const placed = { ...assignment, position: ends.get(assignment.annotator) ?? 0 };
    take(placed);
    added.push(placed);
  }
  await tx.assignment.createMany({ data: added });
  return added.length;
}

/** Merged labels can be newer than either store's assignments. */
export async function alignWithLabels(tx: Db, studyId: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE Assignment SET state = CASE
      WHEN EXISTS (SELECT 1 FROM LatestLabel l
        WHERE l.traceSeq = Assignment.traceSeq AND l.annotator = Assignment.annotator
          AND l.study = Assignment.studyId AND l.purpose <> 'ruling' AND l.label IS NOT NULL)
        THEN 'labelled'
      WHEN state = 'labelled' THEN 'held'
      ELSE state END
    WHERE studyId = ${studyId}`;
}

/** Resolves to whether the store gained anything. */
async function restoreStudy(tx: Db, head: StudyHead, entries: ItemEntry[]): Promise<boolean> {
  const { kind: _kind, id, isOpen, createdAt, ...content } = head;
  const items = await withSeqs(tx, entries);
  const isNew = (await tx.study.count({ where: { id } })) === 0;
  if (isNew) {
    await tx.study.create({
      data: { id, isOpen, createdAt, contentJson: JSON.stringify(content) },
    });
  }
  const rows = items.map(({ traceSeq, use, stratum, position }) => {
    return { studyId: id, traceSeq, kind: use, stratum, position };
  });
  await insertRows(tx, "StudyItem", rows, { skipStored: true });
  const added = await restoreAssignments(tx, id, items);
  await alignWithLabels(tx, id);
  return isNew || added > 0;
}

/** Resolves to how many studies are new or have grown. */
export async function restoreStudies(tx: Db, entries: StudyEntry[]): Promise<number> {
  const items = entries.filter((entry) => entry.kind === "study-item");
  let changed = 0;
  for (const head of entries.filter((entry) => entry.kind === "study")) {
    const own = items.filter(({ study }) => study === head.id);
    if (await restoreStudy(tx, head, own)) changed += 1;
  }
  return changed;
}
