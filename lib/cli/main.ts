import { Command, CommanderError } from "commander";
import { toFailure } from "#lib/schema/errors.ts";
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
import { EXIT_FAILED, EXIT_MISUSED, printError } from "./terminal.ts";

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

/** Commander's own default command would take a misspelt command for an argument of `serve`. */
function withDefaultCommand(args: string[]): string[] {
  const { operands, unknown } = program.parseOptions(args);
  const asksForHelp = unknown.includes("--help") || unknown.includes("-h");
  return operands.length > 0 || asksForHelp ? args : ["serve", ...args];
}

try {
  await program.parseAsync(withDefaultCommand(process.argv.slice(2)), { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_MISUSED;
  } else {
    printError(error);
    process.exitCode = toFailure(error).code === "invalid-request" ? EXIT_MISUSED : EXIT_FAILED;
  }
}
