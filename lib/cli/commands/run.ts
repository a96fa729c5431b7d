import { existsSync } from "node:fs";
import { Command, Option } from "commander";
import { parseRequest, TomscopeError } from "#lib/schema/errors.ts";
import { throwUnlessDone } from "#lib/schema/job.ts";
import { TransferRequest } from "#lib/schema/rules/transfer.ts";
import { type Run, RunRequest } from "#lib/schema/run.ts";
import { chooseModel } from "#lib/server/jobs/model-job.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { runHere } from "#lib/server/runs/run-here.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { planTransfer } from "#lib/server/transfer/start-transfer.ts";
import { getTransferResults } from "#lib/server/transfer/stored-transfer.ts";
import { transferHere } from "#lib/server/transfer/transfer-here.ts";
import { STRATEGIES } from "#lib/strategies/registry.ts";
import { countOf } from "#lib/text/wording.ts";
import { inputFile, toNumber } from "../options/common.ts";
import {
  chooseEndpoint,
  type EndpointOptions,
  MODEL_HELP,
  modelOptions,
} from "../options/model-options.ts";
import { interruption, printNotice, printResult, progressPrinter, writeData } from "../terminal.ts";
import { rate } from "../text/report.ts";
import { describeTransfer } from "../text/transfer.ts";
import { importWithProgress } from "./import.ts";

interface Options extends EndpointOptions {
  json?: boolean;
  dataset?: string;
  rulesFrom?: string[];
}

export async function chooseDataset(idOrFile: string, signal: AbortSignal): Promise<string> {
  if (!existsSync(idOrFile)) return idOrFile;
  const [dataset, ...others] = (
    await importWithProgress({ ...inputFile(idOrFile), itemsOnly: true }, signal)
  ).datasets;
  if (dataset && others.length === 0) return dataset.id;
  throw new TomscopeError("bad-file", `${idOrFile} is not one dataset. Give a dataset's id.`);
}

function describe({ id, name, summary, settings }: Run): string {
  const { precision, device } = settings?.facts ?? {};
  const hardware = device ? ` at ${precision} on ${device}` : "";
  const traces = countOf(summary.traces, "trace");
  return `run ${id}  ${name}${hardware}, ${traces}. Right: ${rate(summary.accuracy)}`;
}

async function runTransfer(options: Options): Promise<void> {
  const request = parseRequest(TransferRequest, options);
  const store = currentStore();
  const signal = interruption();
  const endpoint = await chooseEndpoint(options);
  const dataset = request.dataset && (await chooseDataset(request.dataset, signal));
  const plan = await planTransfer(store.read, { ...request, dataset }, endpoint);

  const job = await transferHere(store, plan, { signal, onProgress: progressPrinter() });
  throwUnlessDone(job);
  const results = await getTransferResults(store.read, job.id);
  const fallback = (await getRun(store.read, results.arms[0]?.run ?? "")).settings?.facts?.fallback;
  if (fallback) printNotice(fallback);
  if (options.json) await writeData(`${JSON.stringify(results)}\n`);
  else printResult(describeTransfer(results));
}

async function run(options: Options, command: Command): Promise<void> {
  if (options.rulesFrom) return runTransfer(options);
  if (options.dataset === undefined) {
    command.error("error: required option '--dataset <id-or-file>' not specified");
  }
  const request = parseRequest(RunRequest, options);
  const signal = interruption();
  const endpoint = await chooseEndpoint(options);
  const dataset = await chooseDataset(request.dataset, signal);
  const plan = chooseModel({ ...request, dataset }, endpoint);

  const job = await runHere(currentStore(), plan, { signal, onProgress: progressPrinter() });
  throwUnlessDone(job);
  const finished = await getRun(currentStore().read, job.runId ?? "");
  const fallback = finished.settings?.facts?.fallback;
  if (fallback) printNotice(fallback);
  if (options.json) await writeData(`${JSON.stringify(finished)}\n`);
  else printResult(describe(finished));
}

export function runCommand(): Command {
  const strategies = STRATEGIES.map(({ name }) => name);
  const command = new Command("run")
    .description("run a model on a dataset and store the run; the same command resumes it")
    .requiredOption("--model <model>", MODEL_HELP)
    .addOption(new Option("--strategy <name>").choices(strategies).makeOptionMandatory())
    .option("--dataset <id-or-file>", "a stored dataset, or a file to import first")
    .option(
      "--rules-from <run-or-set...>",
      "give the model these rules, and run the controls too; a run's dataset is the default",
    )
    .option("--limit <n>", "only the first n items", toNumber)
    .option("--name <name>", "the run's name (default: model and strategy)")
    .option("--samples <n>", "outputs for each item (default: 1)", toNumber)
    .option("--seed <n>", "each sample's own seed is made from it (default: 0)", toNumber)
    .option("--temperature <t>", "0 takes the likeliest token (default: 0)", toNumber)
    .option("--top-p <p>", "sample from this share of the probability (default: 1)", toNumber)
    .option("--concurrency <n>", "open requests to an endpoint (default: 4)", toNumber)
    .option("--json", "print the finished run as JSON");
  return modelOptions(command).action(run);
}
