import { expect, test } from "vitest";
import { Endpoint } from "#lib/schema/model.ts";
import { JudgeRequest } from "#lib/schema/models/judge.ts";
import { performHere } from "#lib/server/jobs/perform-here.ts";
import { planJudge } from "#lib/server/judge/execute-judge.ts";
import { agreementOf } from "#lib/server/judge/judge-results.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { getStudyResults } from "#lib/server/studies/results/results.ts";
import { storeOf, studyWithTeam } from "#lib/server/studies/testing/team.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { studyRows } from "#lib/testing/study-rows.ts";

const HOOKS = { signal: new AbortController().signal, onProgress() {} };

/** One run on six stories: four of one family, and two of none. */
async function storeWithFamily() {
  const rows = studyRows(6).slice(0, 6);
  const store = await storeOf(rows.map((row, at) => (at < 4 ? { ...row, family: "twins" } : row)));
  const [run] = await listRuns(store.read);
  return { store, run };
}

test("a study's rates count a family as one story, as its run's accuracy does", async () => {
  const { store, run } = await storeWithFamily();
  const { id, ana } = await studyWithTeam({ size: 6, overlap: 1, sampling: "random" }, store);
  await ana.work();
  const [{ genuine }] = (await getStudyResults(store.read, id)).rates;
  expect(run.summary.accuracy).toMatchObject({ n: 6, stories: 3 });
  expect(genuine).toMatchObject({ n: 6, stories: 3 });
});

test("a judge's agreement counts a family as one story", async () => {
  const { store, run } = await storeWithFamily();
  for (const place of [1, 2, 3, 4, 5, 6]) {
    await putLabel(store, `${run.id}-${place}`, { annotator: "Ada", label: "genuine" });
  }
  const served = await scriptedEndpoint();
  served.replyTo = () => "<label>genuine</label>";
  const endpoint = Endpoint.parse({ name: "lab", url: served.url });
  const request = JudgeRequest.parse({ model: "critic" });
  await performHere(store, await planJudge(store.read, run.id, request, endpoint), HOOKS);
  const { same } = await agreementOf(store.read, "critic (prompt 1)");
  expect(same).toMatchObject({ n: 6, stories: 3 });
});
