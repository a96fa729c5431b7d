import { expect, test, vi } from "vitest";
import { AnnotationQueue } from "#lib/client/annotation-queue.ts";
import { revokeInvite } from "#lib/server/access/invites.ts";
import { addUser, removePerson } from "#lib/server/access/people.ts";
import { createToken, revokeToken } from "#lib/server/access/tokens.ts";
import { getQueued } from "./annotate.ts";
import { findStudy } from "./stored-study.ts";
import { changeStudy, getStudyDetail } from "./study-detail.ts";

import { letHoldsLapse, ONE_SEAT, person, store, studyWithTeam } from "./testing/team.ts";

test("people who ask at once fill each trace's seats exactly, each in an order of their own", async () => {
  const { id, ana, bo, cy } = await studyWithTeam({ size: 30, overlap: 2 });
  const orders = await Promise.all([ana.work(), bo.work(), cy.work()]);
  const stories = orders.flat();
  expect(stories).toHaveLength(60);
  for (const story of stories)
    expect(orders.filter((order) => order.includes(story))).toHaveLength(2);
  const shared = (order: string[], other: string[]) =>
    order.filter((story) => other.includes(story));
  const alike = orders.filter((order, at) => {
    const other = orders[(at + 1) % orders.length] ?? [];
    return shared(order, other).join() === shared(other, order).join();
  });
  expect(alike.length).toBeLessThan(2);
  expect(await getStudyDetail(store.read, id)).toMatchObject({
    progress: { labels: 60, wanted: 60 },
    traces: { all: 30, finished: 30 },
  });
});

test("a hold keeps its seat until it lapses, and a label that comes late is still kept", async () => {
  const { id, ana, bo } = await studyWithTeam(ONE_SEAT);
  const abandoned = await ana.next();
  expect(await bo.take()).toMatchObject({ held: [], othersHold: true, study: { remaining: 0 } });

  letHoldsLapse();
  const taken = await bo.next();
  expect(taken.trace).toEqual(abandoned.trace);
  expect(taken.id).not.toBe(abandoned.id);
  expect((await ana.take()).held).toEqual([]);

  await bo.label(taken.id);
  await ana.label(abandoned.id);
  expect(await getStudyDetail(store.read, id)).toMatchObject({
    progress: { labels: 1, wanted: 1 },
    people: [
      { annotator: "Ana", labelled: 1 },
      { annotator: "Bo", labelled: 1 },
    ],
  });
});

test("somebody who comes back gets their lapsed trace again if nobody took it", async () => {
  const { ana, bo } = await studyWithTeam(ONE_SEAT);
  const before = await ana.next();
  letHoldsLapse();
  expect(await ana.next()).toEqual(before);
  expect((await bo.take()).held).toEqual([]);
});

test("a skipped trace goes to others and not back, but can still be labelled", async () => {
  const { id, ana, bo } = await studyWithTeam(ONE_SEAT);
  const skipped = await ana.next();
  await ana.skip(skipped.id);
  expect(await ana.take()).toMatchObject({ held: [], othersHold: false, study: { remaining: 0 } });
  expect((await bo.next()).trace).toEqual(skipped.trace);
  await ana.label(skipped.id);
  await ana.skip(skipped.id);
  expect(await getQueued(store.read, ana.caller, id, 0)).toMatchObject({
    isSkipped: false,
    own: { label: "gap" },
  });
});

test("undoing a skip takes the seat again, but never another person's or one in a closed study", async () => {
  const { id, ana, bo } = await studyWithTeam(ONE_SEAT);
  const skipped = await ana.next();
  await ana.skip(skipped.id);
  expect((await bo.take(0, [skipped.id])).held).toEqual([]);
  await changeStudy(store, id, { isOpen: false });
  await ana.take(1, [skipped.id]);
  await changeStudy(store, id, { isOpen: true });
  expect((await ana.take()).held).toEqual([]);

  expect(await ana.take(1, [skipped.id])).toMatchObject({
    held: [skipped],
    study: { remaining: 1 },
  });
  expect((await bo.take()).held).toEqual([]);

  await ana.skip(skipped.id);
  await bo.next();
  expect((await ana.take(1, [skipped.id])).held).toEqual([]);
  expect((await getQueued(store.read, ana.caller, id, 0)).isSkipped).toBe(true);
});

test("a browser's queue holds a trace again after a quick undo, and learns if its seat is gone", async () => {
  const { id, ana, bo } = await studyWithTeam(ONE_SEAT);
  const queue = new AnnotationQueue(
    {
      fillQueue: (_study, hold, unskip) => ana.take(hold, unskip),
      getQueued: (study, position) => getQueued(store.read, ana.caller, study, position),
      skipAssignment: ana.skip,
    },
    id,
  );
  async function settled() {
    await vi.waitUntil(() => !queue.getState().isFilling, { timeout: 10_000 });
    const { held, loaded } = queue.getState();
    return { held, isSkipped: loaded.get(0)?.isSkipped };
  }
  const trace = await ana.next();
  queue.skip(trace);
  queue.unskip(trace);
  expect(await settled()).toEqual({ held: [0], isSkipped: false });
  expect((await bo.take()).held).toEqual([]);

  queue.skip(trace);
  await settled();
  await bo.next();
  queue.unskip(trace);
  expect(await settled()).toEqual({ held: [], isSkipped: true });
});

test("losing access frees a person's holds at once, and only where they lost it", async () => {
  const [first, second] = [await studyWithTeam(ONE_SEAT), await studyWithTeam(ONE_SEAT)];
  await store.write(async (tx) => {
    await addUser(tx, "ana", "Ana", "annotator");
    for (const [id, studyId] of Object.entries({ a: first.id, b: first.id, c: second.id })) {
      const admissions = { create: { userId: "ana" } };
      await tx.invite.create({ data: { id, studyId, role: "annotator", admissions } });
    }
  });
  await Promise.all([first.ana.next(), second.ana.next()]);
  const bosHolds = () =>
    Promise.all([first, second].map(async ({ bo }) => (await bo.take()).held.length));

  await revokeInvite(store, "a");
  expect(await bosHolds()).toEqual([0, 0]);
  await revokeInvite(store, "b");
  expect(await bosHolds()).toEqual([1, 0]);
  await removePerson(store, "ana");
  expect(await bosHolds()).toEqual([1, 1]);
});

test("revoking an annotator's token frees what it held", async () => {
  const { id, bo } = await studyWithTeam(ONE_SEAT);
  const token = await createToken(store, { name: "Script", role: "annotator", study: id });
  await person("Script", id).next();
  expect((await bo.take()).held).toEqual([]);
  await revokeToken(store, token.id);
  expect((await bo.take()).held).toHaveLength(1);
});

test("a label that is taken back frees its seat only when that lapses, and a late retry changes nothing", async () => {
  const { id, ana, bo } = await studyWithTeam(ONE_SEAT);
  const { id: held } = await ana.next();
  const first = { label: "gap", revisionId: "taken-back", parent: null } as const;
  await ana.label(held, first);
  await ana.label(held, { label: null, parent: first.revisionId });
  await ana.label(held, first);
  expect((await findStudy(store.read, id)).progress.labels).toBe(0);
  expect((await bo.take()).held).toEqual([]);
  letHoldsLapse();
  expect((await bo.take()).held).toHaveLength(1);
});

test("a closed study hands out nothing but keeps labels, and goes on when reopened", async () => {
  const { id, ana } = await studyWithTeam({});
  const held = await ana.next();
  await changeStudy(store, id, { isOpen: false });
  await ana.label(held.id);
  expect(await ana.take()).toMatchObject({ held: [], study: { isOpen: false, labelled: 1 } });
  await changeStudy(store, id, { isOpen: true });
  expect(await ana.take()).toMatchObject({ held: [{ position: 1 }], study: { remaining: 9 } });
});
