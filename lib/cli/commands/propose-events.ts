import { Command } from "commander";
import { parseRequest } from "#lib/schema/errors.ts";
import { ProposalRequest } from "#lib/schema/given-events.ts";
import { throwUnlessDone } from "#lib/schema/job.ts";
import { getDataset } from "#lib/server/datasets/datasets.ts";
import { planProposals } from "#lib/server/events/propose-events.ts";
import { performHere } from "#lib/server/jobs/perform-here.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { toNumber } from "../options/common.ts";
import {
  chooseEndpoint,
  type EndpointOptions,
  MODEL_HELP,
  modelOptions,
} from "../options/model-options.ts";
import { interruption, printResult, progressPrinter } from "../terminal.ts";
import { describeDataset } from "../text/report.ts";
import { chooseDataset } from "./run.ts";

async function proposeEvents(options: EndpointOptions & { dataset: string }): Promise<void> {
  const request = parseRequest(ProposalRequest, options);
  const store = currentStore();
  const hooks = { signal: interruption(), onProgress: progressPrinter() };
  const endpoint = await chooseEndpoint(options);
  const dataset = await chooseDataset(options.dataset, hooks.signal);
  const job = await planProposals(store.read, { ...request, dataset }, endpoint);
  throwUnlessDone(await performHere(store, job, hooks));
  printResult(describeDataset(await getDataset(store.read, dataset)));
}

export function proposeEventsCommand(): Command {
  const command = new Command("propose-events")
    .description("have a model list the events of stories that the engine cannot read")
    .requiredOption("--model <model>", MODEL_HELP)
    .requiredOption("--dataset <id-or-file>", "a stored dataset, or a file to import first")
    .option("--limit <n>", "only the first n of those stories", toNumber);
  return modelOptions(command).action(proposeEvents);
}
