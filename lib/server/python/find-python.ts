import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { TomscopeError } from "#lib/schema/errors.ts";

const OLDEST_MINOR = 11;
const USUAL_NAMES = ["python3", "python", "python3.13", "python3.12", "python3.11", "py"];

/** The command of a Python that the pinned packages support. */
export async function findPython(): Promise<string> {
  const chosen = process.env.TOMSCOPE_PYTHON;
  let problem = chosen ? `TOMSCOPE_PYTHON (${chosen}) does not run` : "none was found";

  for (const command of chosen ? [chosen] : USUAL_NAMES) {
    const version = await versionOf(command);
    if (!version) continue;
    if (version.major === 3 && version.minor >= OLDEST_MINOR) return command;
    problem = `${command} is ${version.major}.${version.minor}`;
  }
  throw new TomscopeError(
    "missing-tool",
    `This command needs Python 3.${OLDEST_MINOR} or newer, and ${problem}. ` +
      "Install it, or set TOMSCOPE_PYTHON to its path.",
  );
}

async function versionOf(command: string): Promise<{ major: number; minor: number } | null> {
  const output = await promisify(execFile)(command, ["--version"]).catch(() => null);
  const match = output?.stdout.match(/^Python (\d+)\.(\d+)/);
  return match ? { major: Number(match[1]), minor: Number(match[2]) } : null;
}
