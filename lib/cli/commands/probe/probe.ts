import { writeFile } from "node:fs/promises";
import { Command, Option } from "commander";
import { z } from "zod";
import { toNumber } from "#lib/cli/options/common.ts";
import { chooseEndpoint } from "#lib/cli/options/model-options.ts";
import {
  interruption,
  printNotice,
  printResult,
  progressPrinter,
  writeData,
} from "#lib/cli/terminal.ts";
import { parseRequest, TomscopeError } from "#lib/schema/errors.ts";
import { ProbeModel } from "#lib/schema/probes/probe.ts";
import type { Run } from "#lib/schema/run.ts";
import {
  getRunModel,
  type ModelPlan,
  planModel,
  planStandIn,
} from "#lib/server/probes/run-model.ts";
import { twinsFile } from "#lib/server/probes/twin-rows.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { STRATEGIES } from "#lib/strategies/registry.ts";
import type { ProbeKind } from "./kind.ts";
import { reasoningKind } from "./reasoning.ts";
import { storyProbe } from "./story.ts";

const KINDS: ProbeKind[] = [storyProbe, reasoningKind];

const Limit = z.object({ limit: z.number().int().min(1).optional() });

interface Options {
  kind?: string;
  json?: boolean;
  twins?: string;
  steps?: number;
  model?: string;
  strategy?: string;
  endpoint?: string;
  keyEnv?: string;
}

async function ownModel(run: Run, { strategy, endpoint }: Options): Promise<ModelPlan> {
  if (strategy ?? endpoint) {
    throw new TomscopeError(
      "invalid-request",
      "--strategy and --endpoint are a stand-in's. Add --model.",
    );
  }
  const { read } = currentStore();
  const { reason } = await getRunModel(read, run.id);
  if (reason === null) return planModel(read, run.id);
  throw new TomscopeError(
    "model-unavailable",
    `${reason} Name a stand-in with --model, or write the twins with --twins FILE and answer them elsewhere.`,
  );
}

async function chooseModel(run: Run, options: Options): Promise<ModelPlan> {
  if (options.model === undefined) return ownModel(run, options);
  const known = STRATEGIES.find(({ name }) => name === run.strategy);
  const strategy = options.strategy ?? known?.name ?? "think";
  const model = parseRequest(ProbeModel, { ...run.settings?.sampling, ...options, strategy });
  return planStandIn(model, await chooseEndpoint(options));
}

async function writeTwins(file: string, lines: Parameters<typeof writeFile>[1]): Promise<void> {
  try {
    await writeFile(file, lines);
  } catch (cause) {
    const { code, syscall } = cause as NodeJS.ErrnoException;
    if (!syscall) throw cause;
    const why = code === "ENOENT" ? "its folder does not exist" : `the system refused (${code})`;
    const message = `Could not write ${file}: ${why}. Give --twins a file in a folder that you can write to.`;
    throw new TomscopeError("bad-file", message, { cause });
  }
}

async function probe(runId: string, options: Options): Promise<void> {
  const { limit } = parseRequest(Limit, options);
  const store = currentStore();
  const run = await getRun(store.read, runId);
  if (options.twins !== undefined) {
    await writeTwins(options.twins, await twinsFile(store.read, run.id, { limit }));
    return printNotice(
      `Wrote ${options.twins}. Add "output" and "model" to each line, then import it.`,
    );
  }
  const plan = await chooseModel(run, options);
  const hooks = { signal: interruption(), onProgress: progressPrinter() };

  const results: Record<string, unknown> = {};
  for (const kind of KINDS.filter(({ name }) => name === (options.kind ?? name))) {
    const { text, json } = await kind.perform({
      store,
      run,
      plan,
      limit,
      steps: options.steps,
      hooks,
    });
    results[kind.name] = json;
    if (!options.json) printResult(text);
  }
  if (options.json) await writeData(`${JSON.stringify(results)}\n`);
}

export function probeCommand(): Command {
  const kinds = KINDS.map(({ name }) => name);
  const strategies = STRATEGIES.map(({ name }) => name);
  return new Command("probe")
    .description("change a run's stories or reasoning, and ask its model again")
    .argument("<run>", "a run's id")
    .addOption(new Option("--kind <kind>", "only this kind (default: all)").choices(kinds))
    .option("--limit <n>", "only the first n traces that can be probed", toNumber)
    .option("--steps <n>", "reasoning: at most n steps of each trace (default: 8)", toNumber)
    .option("--twins <file>", "write the twins there as JSON Lines, and ask no model")
    .option("--model <model>", "a stand-in, to ask in place of the run's own model")
    .addOption(new Option("--strategy <name>", "the stand-in's").choices(strategies))
    .option("--endpoint <name-or-url>", "the stand-in's server: saved, or a base address")
    .option("--key-env <variable>", "the environment variable that holds that address's key")
    .option("--json", "print one JSON object, with each kind's result under its name")
    .action(probe);
}
