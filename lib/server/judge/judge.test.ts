import { expect, test } from "vitest";
import { Endpoint } from "#lib/schema/model.ts";
import { JudgeRequest } from "#lib/schema/models/judge.ts";
import { performHere } from "#lib/server/jobs/perform-here.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { archiveOf, importInto, storeOf } from "#lib/server/studies/testing/team.ts";
import { KILN_ROW } from "#lib/testing/prose-rows.ts";
import { runRows } from "#lib/testing/rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { planJudge } from "./execute-judge.ts";
import { getJudgements, getJudges } from "./judge-results.ts";

const HOOKS = { signal: new AbortController().signal, onProgress() {} };
const GENUINE = "<reason>It tracks.</reason><label>genuine</label>";

/** The first trace is unchecked, and the second and fourth are labelled. */
async function judged(reply = GENUINE) {
  const store = await storeOf([{ ...KILN_ROW, model: "tracker" }, ...runRows("tracker")]);
  const [{ id }] = await listRuns(store.read);
  await putLabel(store, `${id}-2`, { annotator: "Ada", label: "genuine", note: "PRIVATE" });
  await putLabel(store, `${id}-4`, { annotator: "Ada", label: "shortcut" });
  const before = await listRuns(store.read);
  const served = await scriptedEndpoint();
  served.replyTo = () => reply;
  const endpoint = Endpoint.parse({ name: "lab", url: served.url });
  const job = await planJudge(store.read, id, JudgeRequest.parse({ model: "critic" }), endpoint);
  await performHere(store, job, HOOKS);
  return { store, id, before, served, job };
}

test("a judge labels what is unchecked, and is measured on what people labelled", async () => {
  const { store, id } = await judged();
  expect((await getJudges(store.read, id)).judges).toMatchObject([
    {
      judge: "critic (prompt 1)",
      labels: { genuine: { hits: 1, n: 1 } },
      agreement: { same: { hits: 1, n: 2 }, kappa: 0, annotators: ["Ada"] },
    },
  ]);
  expect((await getJudgements(store.read, `${id}-3`)).items).toEqual([]);
});

test("it changes no verdict, label or figure, and sees none", async () => {
  const { store, before, served } = await judged();
  expect(await listRuns(store.read)).toEqual(before);
  expect(await store.read.labelRevision.count()).toBe(2);
  expect(JSON.stringify(served.requests)).toContain("B. Ines believes the kiln is hot.");
  expect(JSON.stringify(served.requests)).not.toMatch(/PRIVATE|Ada|tracker/);
});

test("its agreement follows a label that is given later", async () => {
  const { store, id } = await judged();
  await putLabel(store, `${id}-1`, { annotator: "Bo", label: "genuine" });
  const [{ label, agreement }] = (await getJudgements(store.read, `${id}-1`)).items;
  expect([label, agreement.same.hits, agreement.same.n]).toEqual(["genuine", 2, 3]);
});

test("nothing is judged twice, and an archive carries the judgements", async () => {
  const { store, id, served, job } = await judged();
  await performHere(store, job, HOOKS);
  expect(served.requests).toHaveLength(3);
  const restored = await storeOf(await archiveOf(store));
  expect((await getJudges(restored.read, id)).judges).toEqual(
    (await getJudges(store.read, id)).judges,
  );
});

test("a reply with no label is asked for again, and no archive brings it back", async () => {
  const { store, id, served, job } = await judged("<reason>It was cut");
  expect((await getJudges(store.read, id)).judges).toMatchObject([{ unread: 3 }]);
  const earlier = await archiveOf(store);

  served.replyTo = () => GENUINE;
  await performHere(store, job, HOOKS);
  await importInto(store, earlier);
  expect((await getJudges(store.read, id)).judges).toMatchObject([
    { unread: 0, labels: { genuine: { hits: 1, n: 1 } } },
  ]);
});
