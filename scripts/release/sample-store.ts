// Fills a store with every kind of record, through the built product. The trainings' outputs are a
// real model's. All other outputs and every label are scripted, and the models are named as such.
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, throwUnlessDone } from "#lib/schema/job.ts";
import type { App } from "#lib/testing/app.ts";
import { KILN, KILN_EVENTS, KILN_ROW, PICNIC } from "#lib/testing/prose-rows.ts";
import { runRows } from "#lib/testing/rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { type Caller, serveWithSignIn } from "#lib/testing/signed-in.ts";

const RULE = "If someone misses a move, then they keep their old belief.";
const REASONED = `<rules>\n${RULE}\n</rules>\n<think>Nadia left.\nShe missed it.</think><answer>green basket</answer>`;
/** Text that a database driver or a spreadsheet is apt to change. */
const AWKWARD = '=1+1, "quoted"\r\n\u0000 \uD83D 她 👨🏻‍🚒';
const SCRIPTED = ["--model", "scripted", "--endpoint", "lab"];
const TINY_TRAININGS = `--model HuggingFaceTB/SmolLM2-135M-Instruct --arms grpo-rules --stories 10
  --sft-steps 1 --sft-batch 1 --steps 1 --batch 1 --group 2 --max-tokens 16 --validation-items 2
  --test-items 2 --cpu`.split(/\s+/);

/** What a later version needs in order to get in, as those who were let in would. */
export interface Keys {
  token: string;
  inviteLink: string;
  sharedLink: string;
}

async function finish(owner: Caller, started: Job): Promise<void> {
  let job = started;
  while (job.status === "queued" || job.status === "running") {
    await sleep(100);
    job = await owner.workbench.getJob(job.id);
  }
  throwUnlessDone(job);
}

async function importRun(app: App, name: string, rows: object[]): Promise<string> {
  const model = `scripted-${name}`;
  const named = rows.map((row) => ({ ...row, model, remark: AWKWARD }));
  return (await app.import(`${name}.jsonl`, named)).runs[0].id;
}

async function addModelWork(
  app: App,
  owner: Caller,
  prose: string,
  dataset: string,
): Promise<void> {
  const endpoint = await scriptedEndpoint();
  await owner.workbench.putEndpoint({ name: "lab", url: endpoint.url, keyVariable: "LAB_KEY" });
  const ask = (reply: string, ...args: string[]): Promise<unknown[]> => {
    endpoint.replyTo = () => reply;
    return app.records(...args, ...SCRIPTED, "--json");
  };

  const rules = await owner.workbench.saveRuleSet({ name: "Missing a move", rules: [RULE] });
  const run = ["run", "--dataset", dataset, "--strategy"];
  const [{ id }] = (await ask(REASONED, ...run, "rules")) as [{ id: string }];
  await app.records("probe", id, "--limit", "1", "--json");
  await ask(REASONED, ...run, "direct", "--rules-from", rules.id, "--limit", "2");
  await ask("<answer>1-2-3</answer>", "decrypto", "--games", "1");
  await ask("<answer>genuine</answer>", "judge", prose);

  endpoint.replyTo = () => `<events>\n${KILN_EVENTS}\n</events>`;
  const proposal = { model: "scripted", endpoint: "lab", story: KILN };
  await finish(owner, await owner.workbench.proposeEvents(proposal));
}

async function addLabels(owner: Caller, trace: string): Promise<void> {
  const marks = [{ call: 0, start: 8, end: 10, kind: "first-error" as const, quote: "If" }];
  await owner.workbench.putLabel(trace, { label: "gap" });
  await owner.workbench.putLabel(trace, { label: null });
  await owner.workbench.putLabel(trace, { label: "genuine", note: AWKWARD, marks });
}

async function addStudy(owner: Caller, practised: string): Promise<string> {
  const { id: study } = await owner.workbench.createStudy({
    name: "Scripted study",
    filter: "",
    size: 4,
    sampling: "random",
    doubtful: 1,
    overlap: 2,
    instructions: "Read the story first.",
    tags: ["odd"],
    practice: [{ trace: practised, label: "genuine", feedback: "Nadia missed the move." }],
  });
  for (const label of ["genuine", "shortcut"] as const) {
    const { workbench } = await owner.invite(`Scripted ${label}`, { role: "annotator", study });
    const next = async (): Promise<string> =>
      (await workbench.fillQueue(study, 1)).held[0]?.id ?? "";
    for (let done = 0; done < 3; done++) {
      await workbench.labelAssignment(await next(), { label, tags: ["odd"], seconds: 4 });
    }
    await workbench.skipAssignment(await next());
    await next();
  }
  const { items } = await owner.workbench.listStudyTraces(study, {});
  for (const { id } of items.slice(1)) {
    await owner.workbench.putRuling(study, { trace: id, label: "genuine" });
  }
  return study;
}

async function addSharing(owner: Caller, trace: string): Promise<string> {
  const stops = [{ view: `/traces/${trace}?step=1`, caption: "She missed the move." }];
  const tour = await owner.workbench.saveTour({ title: "A tour", stops });
  const job = await owner.workbench.startShare({ tours: [tour.id] });
  await finish(owner, job);
  return (await owner.workbench.linkShare(job.id)).link ?? "";
}

/** Leaves the server running. */
export async function fillStore(app: App): Promise<{ owner: Caller; keys: Keys }> {
  // The owner is named after whoever runs the server.
  app.env = { USER: "Lead", LAB_KEY: "unused" };
  const tracker = await importRun(app, "tracker", runRows("tracker"));
  const guesser = await importRun(app, "guesser", runRows("guesser"));
  const talk = { story: PICNIC, question: "Who has a kayak?", output: "Ravi" };
  const prose = await importRun(app, "reader", [KILN_ROW, talk]);

  const owner = await serveWithSignIn(app);
  const { workbench } = owner;
  await workbench.change("runs", tracker, { name: "Renamed" });
  const dataset = (await workbench.listDatasets())[0]?.id ?? "";
  await finish(owner, await workbench.setConvention(dataset, "everyday"));
  await addModelWork(app, owner, prose, dataset);
  await addLabels(owner, `${tracker}-1`);
  await addStudy(owner, `${tracker}-1`);
  await workbench.change("runs", guesser, { archived: true });

  const people = await workbench.listPeople();
  await workbench.createSignInLink(people.at(-1)?.id ?? "");
  const keys = {
    token: (await workbench.createToken({ name: "Script", role: "owner" })).token,
    inviteLink: (await workbench.createInvite({ role: "viewer" })).url,
    sharedLink: await addSharing(owner, `${tracker}-1`),
  };
  await app.output("compare-methods", ...TINY_TRAININGS);
  return { owner, keys };
}
