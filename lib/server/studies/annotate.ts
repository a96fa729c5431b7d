import type { Viewer } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { LabelRequest } from "#lib/schema/label.ts";
import type { Assignment, Queue, StudyBrief } from "#lib/schema/study/annotation.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import {
  blindAssignment,
  blindBrief,
  blindReceipt,
  purposeOf,
  type StoredAssignment,
  WITH_ITEM,
} from "./blind.ts";
import { endOfHold, standingOf, takeTraces, undoSkips, type Visit } from "./pool.ts";
import { findSetup, listSetups, type StudySetup } from "./stored-study.ts";

type Caller = Pick<Viewer, "annotator" | "studies" | "isOwner">;

function visitOf(study: StudySetup, { annotator }: Caller): Visit {
  return { study, annotator: plainText(annotator), now: new Date() };
}

/** The invitation is checked first, so that the reply does not tell which studies exist. */
async function invitedStudy(db: Db, caller: Caller, id: string): Promise<StudySetup> {
  if (caller.isOwner || caller.studies.includes(id)) return findSetup(db, id);
  throw new TomscopeError(
    "forbidden",
    "You are not invited to this study. Ask its lead for a link.",
  );
}

async function ownAssignment(
  db: Db,
  caller: Caller,
  which: { id: string } | { studyId: string; position: number },
): Promise<StoredAssignment> {
  const where = { ...which, annotator: plainText(caller.annotator) };
  const stored = await db.assignment.findFirst({ where, include: WITH_ITEM });
  if (stored) return stored;
  throw new TomscopeError("not-found", "That trace is not in your queue. Open the study again.");
}

export async function listQueues(db: Db, caller: Caller): Promise<StudyBrief[]> {
  const studies = await listSetups(db, caller.isOwner ? undefined : caller.studies);
  return Promise.all(
    studies.map(async (study) => blindBrief(study, await standingOf(db, visitOf(study, caller)))),
  );
}

export async function fillQueue(
  store: Store,
  caller: Caller,
  studyId: string,
  hold: number,
  unskip: string[] = [],
): Promise<Queue> {
  const { read } = store;
  const study = await invitedStudy(read, caller, studyId);

  async function take(tx: Db): Promise<string[]> {
    const visit = visitOf(study, caller);
    await undoSkips(tx, visit, unskip);
    return takeTraces(tx, visit, hold);
  }

  const ids = study.isOpen ? await store.write(take) : [];
  const held = await read.assignment.findMany({
    where: { id: { in: ids }, state: "held" },
    include: WITH_ITEM,
    orderBy: { position: "asc" },
  });
  const standing = await standingOf(read, visitOf(study, caller));
  return {
    study: blindBrief(study, standing),
    held: await Promise.all(held.map((stored) => blindAssignment(read, study, stored))),
    othersHold: standing.othersHold,
  };
}

export async function getQueued(
  db: Db,
  caller: Caller,
  studyId: string,
  position: number,
): Promise<Assignment> {
  const study = await invitedStudy(db, caller, studyId);
  return blindAssignment(db, study, await ownAssignment(db, caller, { studyId, position }));
}

/** Work is never turned away: not after a lapse or a skip, and not in a closed study. */
export async function labelAssignment(
  store: Store,
  caller: Caller,
  id: string,
  request: Omit<LabelRequest, "annotator" | "verdictInView">,
): Promise<Pick<Assignment, "own" | "feedback">> {
  const stored = await ownAssignment(store.read, caller, { id });
  const study = await invitedStudy(store.read, caller, stored.studyId);

  /** A label that is taken back keeps its seat as a hold, since another usually follows. */
  function onAppend(tx: Db): Promise<unknown> {
    if (request.label) return tx.assignment.update({ where: { id }, data: { state: "labelled" } });
    const data = { state: "held", heldUntil: endOfHold(new Date()) };
    return tx.assignment.updateMany({ where: { id, state: "labelled" }, data });
  }

  const own = await putLabel(
    store,
    stored.item.trace.id,
    { ...request, annotator: stored.annotator },
    { study, purpose: purposeOf(stored), onAppend },
  );
  return blindReceipt(study, stored, own);
}

/** Skipping past a labelled trace leaves its label. */
export async function skipAssignment(store: Store, caller: Caller, id: string): Promise<undefined> {
  const { studyId } = await ownAssignment(store.read, caller, { id });
  await invitedStudy(store.read, caller, studyId);
  await store.write((tx) =>
    tx.assignment.updateMany({ where: { id, state: "held" }, data: { state: "skipped" } }),
  );
}
