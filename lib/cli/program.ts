import { Command } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { backupCommand } from "./commands/backup.ts";
import { checkCommand } from "./commands/check.ts";
import { compareMethodsCommand } from "./commands/compare-methods.ts";
import { decryptoCommand } from "./commands/decrypto.ts";
import { exportCommand } from "./commands/export.ts";
import { exportModelCommand } from "./commands/export-model.ts";
import { fetchCommand } from "./commands/fetch.ts";
import { generateCommand } from "./commands/generate.ts";
import { importCommand } from "./commands/import.ts";
import { judgeCommand } from "./commands/judge.ts";
import { probeCommand } from "./commands/probe/probe.ts";
import { proposeEventsCommand } from "./commands/propose-events.ts";
import { reportCommand } from "./commands/report.ts";
import { runCommand } from "./commands/run.ts";
import { serveCommand } from "./commands/serve.ts";
import { shareCommand } from "./commands/share.ts";
import { trainCommand } from "./commands/train.ts";
import { workerCommand } from "./commands/worker.ts";

const COMMANDS = [
  serveCommand,
  importCommand,
  fetchCommand,
  generateCommand,
  checkCommand,
  exportCommand,
  runCommand,
  probeCommand,
  proposeEventsCommand,
  judgeCommand,
  decryptoCommand,
  workerCommand,
  reportCommand,
  shareCommand,
  backupCommand,
  trainCommand,
  compareMethodsCommand,
  exportModelCommand,
];

/** The whole command line. It throws where Commander would exit. */
export function createProgram(): Command {
  const program = new Command("tomscope")
    .description(packageJson.description)
    .version(packageJson.version)
    .option("--data <dir>", "the store's folder (default: TOMSCOPE_DATA, else your data folder)")
    .on("option:data", (folder: string) => {
      process.env.TOMSCOPE_DATA = folder;
    })
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see how it is used.")
    .exitOverride();

  for (const create of COMMANDS) program.addCommand(create().copyInheritedSettings(program));
  return program;
}
