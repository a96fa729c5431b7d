import { Command } from "commander";
import { parseRequest } from "#lib/schema/errors.ts";
import { throwUnlessDone } from "#lib/schema/job.ts";
import { type JudgeAgreement, JudgeRequest, type RunJudges } from "#lib/schema/models/judge.ts";
import { performHere } from "#lib/server/jobs/perform-here.ts";
import { planJudge } from "#lib/server/judge/execute-judge.ts";
import { getJudges } from "#lib/server/judge/judge-results.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { describeCoefficient } from "#lib/text/coefficient.ts";
import { toNumber } from "../options/common.ts";
import {
  chooseEndpoint,
  type EndpointOptions,
  MODEL_HELP,
  modelOptions,
} from "../options/model-options.ts";
import { interruption, printResult, progressPrinter, writeData } from "../terminal.ts";
import { type Line, rate, section } from "../text/report.ts";

function agreementLines({
  same,
  commonest,
  kappa,
  kappaInterval,
  inView,
  annotators,
}: JudgeAgreement): Line[] {
  if (same.n === 0) return [["Agreement", "not known: none of its traces has a label"]];
  return [
    ["Agrees with stored labels", rate(same)],
    ["Always the commonest label would", rate(commonest)],
    ["Cohen's kappa", describeCoefficient(kappa, kappaInterval)],
    ["Those labels are by", annotators.join(", ")],
    ["Given with the checks in view", String(inView)],
  ];
}

function describeJudge({ judge, agreement, labels, unread }: RunJudges["judges"][number]): string {
  const shares = Object.entries(labels)
    .filter(([, share]) => share.n > 0)
    .map(([label, share]): Line => [`Unchecked, model-labelled ${label}`, rate(share)]);
  return section(`Model judge ${judge}`, [
    ...agreementLines(agreement),
    ...shares,
    ["Replies with no label", String(unread)],
  ]);
}

async function judge(runId: string, options: EndpointOptions & { json?: boolean }): Promise<void> {
  const request = parseRequest(JudgeRequest, options);
  const store = currentStore();
  const job = await planJudge(store.read, runId, request, await chooseEndpoint(options));
  const hooks = { signal: interruption(), onProgress: progressPrinter() };
  throwUnlessDone(await performHere(store, job, hooks));
  const results = await getJudges(store.read, runId);
  if (options.json) await writeData(`${JSON.stringify(results)}\n`);
  else printResult(results.judges.map(describeJudge).join("\n\n"));
}

export function judgeCommand(): Command {
  const command = new Command("judge")
    .description(
      "have a model apply the rubric where the checker abstains, and measure it on labels",
    )
    .argument("<run>", "a run's id")
    .requiredOption("--model <model>", MODEL_HELP)
    .option("--limit <n>", "the first n labelled and n unchecked traces (default: 100)", toNumber)
    .option("--json", "print the run's judges as JSON");
  return modelOptions(command).action(judge);
}
