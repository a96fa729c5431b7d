import { existsSync } from "node:fs";
import { Command, Option } from "commander";
import { MatchRequest, Role } from "#lib/schema/decrypto.ts";
import { parseRequest } from "#lib/schema/errors.ts";
import { throwUnlessDone } from "#lib/schema/job.ts";
import { matchHere } from "#lib/server/decrypto/match-here.ts";
import { planMatch } from "#lib/server/decrypto/start-match.ts";
import { getProbeScores } from "#lib/server/probes/probe-scores.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { toNumber } from "../options/common.ts";
import {
  chooseEndpoint,
  type EndpointOptions,
  MODEL_HELP,
  modelOptions,
} from "../options/model-options.ts";
import { interruption, printResult, progressPrinter, writeData } from "../terminal.ts";
import { probeLines } from "../text/probes.ts";
import { section } from "../text/report.ts";
import { chooseDataset } from "./run.ts";

const BASELINE = "embedding";

interface Options extends EndpointOptions, Partial<Record<Role, string>> {
  model: string;
  embeddingModel?: string;
  hints?: string;
  json?: boolean;
}

function playerOf(role: Role, options: Options): object {
  const model = options[role] ?? options.model;
  return model === BASELINE && !existsSync(model)
    ? { kind: "embedding", model: options.embeddingModel }
    : { ...options, kind: "model", model };
}

async function play(options: Options): Promise<void> {
  const store = currentStore();
  const hooks = { signal: interruption(), onProgress: progressPrinter() };
  const players = Object.fromEntries(Role.options.map((role) => [role, playerOf(role, options)]));
  const request = parseRequest(MatchRequest, { ...options, ...players });
  if (options.hints !== undefined) {
    request.encoder = {
      kind: "recorded",
      dataset: await chooseDataset(options.hints, hooks.signal),
    };
  }
  const plan = await planMatch(store.read, request, await chooseEndpoint(options));
  const job = await matchHere(store, plan, hooks);
  throwUnlessDone(job);
  const [scores] = await getProbeScores(store.read, [job.id]);
  if (options.json) await writeData(`${JSON.stringify(scores)}\n`);
  else printResult(section(`run ${job.id}  ${job.title}`, probeLines(scores)));
}

export function decryptoCommand(): Command {
  const hints = new Option("--hints <id-or-file>", "replay recorded games' hints, with no encoder");
  const strategy = new Option("--strategy <name>", "for language models (default: think)");
  const command = new Command("decrypto")
    .description("play the three-player code game and its tests; the same command resumes it")
    .option("--model <model>", `every player: ${MODEL_HELP}`, BASELINE)
    .option("--encoder <model>", "another for this role")
    .option("--decoder <model>", "another for this role")
    .option("--interceptor <model>", "another for this role")
    .addOption(hints.conflicts("encoder"))
    .option("--embedding-model <model>", `the ONNX model behind "${BASELINE}"`)
    .option("--games <n>", "how many (default: 8)", toNumber)
    .addOption(strategy.choices(MatchRequest.shape.strategy.unwrap().options))
    .option("--no-tests", "only play")
    .option("--seed <n>", "deals the keywords and codes (default: 0)", toNumber)
    .option("--temperature <t>", "0 takes the likeliest token (default: 0)", toNumber)
    .option("--name <name>", "the run's name (default: its players)")
    .option("--json", "print the scores as JSON");
  return modelOptions(command).action(play);
}
