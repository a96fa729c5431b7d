import { CommanderError } from "commander";
import { toFailure } from "#lib/schema/errors.ts";
import { createProgram } from "./program.ts";
import { EXIT_FAILED, EXIT_MISUSED, printError } from "./terminal.ts";

const program = createProgram();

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
