import { expect, test } from "vitest";
import { ProposalRequest } from "#lib/schema/given-events.ts";
import { Endpoint } from "#lib/schema/model.ts";
import { NEEDS_RECHECK, recheckOutdated } from "#lib/server/checking/recheck.ts";
import { performHere } from "#lib/server/jobs/perform-here.ts";
import { previewDeletion } from "#lib/server/manage/plan-deletion.ts";
import type { Store } from "#lib/server/store/store.ts";
import { archiveOf, importInto, storeOf } from "#lib/server/studies/testing/team.ts";
import { readEvents } from "#lib/story/given/notation.ts";
import { KILN, KILN_EVENTS, KILN_ROW, PICNIC } from "#lib/testing/prose-rows.ts";
import { MARBLE, runRows } from "#lib/testing/rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { editEvents } from "./edit-events.ts";
import { planProposals } from "./propose-events.ts";
import { findEvents } from "./stored-events.ts";

const HOOKS = { signal: new AbortController().signal, onProgress() {} };
const LINES = readEvents(KILN_EVENTS, 4);
const TALK = { story: PICNIC, question: "Who has a kayak?", output: "Ravi" };
const ROWS = [KILN_ROW, runRows("tracker")[0], TALK].map((row) => ({ ...row, model: "reader" }));

async function propose(store: Store, reply = `<events>\n${KILN_EVENTS}\nThat is all.\n</events>`) {
  const served = await scriptedEndpoint();
  served.replyTo = () => reply;
  const { id } = await store.read.dataset.findFirstOrThrow();
  const request = ProposalRequest.parse({ model: "lister", dataset: id });
  const endpoint = Endpoint.parse({ name: "lab", url: served.url });
  await performHere(store, await planProposals(store.read, request, endpoint), HOOKS);
  return served.requests;
}

async function storedVerdicts(store: Store) {
  await recheckOutdated(store, HOOKS, NEEDS_RECHECK);
  const traces = await store.read.trace.findMany({ orderBy: { seq: "asc" } });
  return traces.map(({ verdict }) => verdict);
}

test("a model is asked once, only about prose, and stored verdicts follow", async () => {
  const store = await storeOf(ROWS);
  expect((await storedVerdicts(store))[0]).toBe("unchecked");
  expect(await propose(store)).toHaveLength(1);
  expect(await findEvents(store.read, KILN)).toMatchObject({
    origin: "model",
    lines: LINES,
    proposal: { facts: { model: "lister" }, output: expect.stringContaining("That is all.") },
  });
  expect((await storedVerdicts(store))[0]).toBe("genuine");
  expect(await propose(store)).toEqual([]);
});

test("an edit keeps what the model wrote, and removing the events undoes their checks", async () => {
  const store = await storeOf(ROWS);
  await propose(store);
  await editEvents(store, { story: KILN, lines: LINES.with(2, { ...LINES[2], kind: "notice" }) });
  expect(await findEvents(store.read, KILN)).toMatchObject({
    origin: "edited",
    proposal: { facts: { model: "lister" } },
  });
  expect((await storedVerdicts(store))[0]).toBe("mistaken");
  await editEvents(store, { story: KILN, lines: null });
  expect((await storedVerdicts(store))[0]).toBe("unchecked");
});

test("a run imported later is checked against the story's events", async () => {
  const store = await storeOf([KILN_ROW]);
  await editEvents(store, { story: KILN, lines: LINES });
  await storedVerdicts(store);
  await importInto(store, [{ ...KILN_ROW, model: "later" }]);
  expect(await storedVerdicts(store)).toEqual(["genuine", "genuine"]);
});

test("an archive carries events, and a model's never replace a person's", async () => {
  const [proposed, edited] = [await storeOf([KILN_ROW]), await storeOf([KILN_ROW])];
  await editEvents(edited, { story: KILN, lines: LINES.slice(0, 2) });
  await propose(proposed);
  const archive = await archiveOf(proposed);
  const restored = await storeOf(archive);
  await importInto(edited, archive);
  expect(await findEvents(restored.read, KILN)).toEqual(await findEvents(proposed.read, KILN));
  expect(await storedVerdicts(restored)).toEqual(["genuine"]);
  expect(await findEvents(edited.read, KILN)).toMatchObject({ origin: "edited" });
});

test("events that cannot apply are refused, with the reason", async () => {
  const store = await storeOf(ROWS);
  const edit = (story: string, lines = LINES) => editEvents(store, { story, lines });
  await expect(edit("No such story.")).rejects.toMatchObject({ code: "not-found" });
  await expect(edit(MARBLE)).rejects.toThrow("reads this story itself");
  await expect(edit(PICNIC)).rejects.toThrow("only enter and leave");
  await expect(edit(KILN, [{ ...LINES[0], sentence: 4 }])).rejects.toThrow("past the story's end");
});

test("a reply with no event fails, and leaves the story to be asked again", async () => {
  const store = await storeOf(ROWS);
  await propose(store, "I cannot help with that.");
  const { errorJson } = await store.read.job.findFirstOrThrow({ where: { kind: "events" } });
  expect(errorJson).toContain("listed no event");
  expect(await propose(store)).toHaveLength(1);
});

test("a deletion counts the given events that no other dataset keeps", async () => {
  const store = await storeOf(ROWS);
  const run = await store.read.run.findFirstOrThrow();
  const lostWith = async (kind: "runs" | "datasets", id: string) =>
    (await previewDeletion(store.read, kind, id)).givenEvents;
  expect(await lostWith("datasets", run.datasetId)).toBe(0);

  await editEvents(store, { story: KILN, lines: LINES });
  expect(await lostWith("datasets", run.datasetId)).toBe(1);
  expect(await lostWith("runs", run.id)).toBe(0);

  await importInto(store, [{ story: KILN, question: "Is the kiln hot?" }]);
  expect(await lostWith("datasets", run.datasetId)).toBe(0);
});
