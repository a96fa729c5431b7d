import { Command, CommanderError } from "commander";
import { toFailure } from "#lib/schema/errors.ts";
import packageJson from "../../package.json" with { type: "json" };
import { backupCommand } from "./backup.ts";
import { checkCommand } from "./check.ts";
import { compareMethodsCommand } from "./compare-methods.ts";
import { decryptoCommand } from "./decrypto.ts";
import { exportCommand } from "./export.ts";
import { exportModelCommand } from "./export-model.ts";
import { fetchCommand } from "./fetch.ts";
import { generateCommand } from "./generate.ts";
import { importCommand } from "./import.ts";
import { judgeCommand } from "./judge.ts";
import { probeCommand } from "./probe.ts";
import { proposeEventsCommand } from "./propose-events.ts";
import { reportCommand } from "./report.ts";
import { runCommand } from "./run.ts";
import { serveCommand } from "./serve.ts";
import { shareCommand } from "./share.ts";
import { EXIT_FAILED, EXIT_MISUSED, printError } from "./terminal.ts";
import { trainCommand } from "./train.ts";
import { workerCommand } from "./worker.ts";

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

// The reader of a pipe, such as `head`, may have had enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") printError(error);
  process.exit(error.code === "EPIPE" ? 0 : EXIT_FAILED);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_MISUSED;
  } else {
    printError(error);
    process.exitCode = toFailure(error).code === "invalid-request" ? EXIT_MISUSED : EXIT_FAILED;
  }
}
