import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rename, rm } from "node:fs/promises";
import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import { withDraftFolder } from "../draft-folder.ts";
import { findPython } from "./find-python.ts";
import { runPython } from "./run-python.ts";

const PIP_FAILURES = [
  {
    signs: /No space left on device|Disk quota exceeded/,
    failure: new TomscopeError(
      "missing-tool",
      "The disk is too full for the Python packages. Free some space, or set TOMSCOPE_CACHE to a folder on another disk.",
    ),
  },
  {
    signs: /(NewConnectionError|ProxyError|ConnectTimeoutError)[\s\S]*No matching distribution/,
    failure: new TomscopeError(
      "unreachable",
      "The Python packages cannot be downloaded. Check that you are online. Behind a proxy, set HTTPS_PROXY.",
    ),
  },
];

async function folderFor(requirements: string): Promise<string> {
  const pins = await readFile(requirements);
  const key = createHash("sha256").update(pins).digest("hex").slice(0, 16);
  return path.join(cacheDirectory(), "python", key);
}

/** Fails at once where `pinnedPython` would find no Python to set up with. */
export async function requirePython(requirements: string): Promise<void> {
  if (!existsSync(interpreterIn(await folderFor(requirements)))) await findPython();
}

/** The interpreter of a virtual environment that holds these pins. Sets it up on first use. */
export async function pinnedPython(requirements: string, signal?: AbortSignal): Promise<string> {
  const folder = await folderFor(requirements);
  const python = interpreterIn(folder);
  if (existsSync(python)) return python;

  const systemPython = await findPython();
  console.error(`Setting up Python packages in ${folder}. This happens once.`);
  await withDraftFolder(folder, async (draft) => {
    await install(systemPython, requirements, draft, signal);
    // Another command may have finished the same set-up meanwhile, and be using it.
    if (existsSync(python)) return;
    // A folder without an interpreter was made from a Python that has since been removed.
    await rm(folder, { recursive: true, force: true });
    // Moving an environment breaks only its scripts. We always go through `python -m`.
    await rename(draft, folder);
  });
  return python;
}

async function install(
  systemPython: string,
  requirements: string,
  folder: string,
  signal?: AbortSignal,
): Promise<void> {
  await runPython(systemPython, ["-I", "-m", "venv", folder], {
    signal,
    failure: new TomscopeError(
      "missing-tool",
      `${systemPython} could not make a virtual environment. ` +
        "On Debian and Ubuntu, install the package python3-venv.",
    ),
  });

  // Compiling every module ahead of its use would double the wait.
  const flags = ["--no-compile", "--no-input", "--disable-pip-version-check"];
  await runPython(
    interpreterIn(folder),
    ["-I", "-m", "pip", "install", ...flags, "--requirement", requirements],
    {
      signal,
      knownFailures: PIP_FAILURES,
      failure: new TomscopeError(
        "missing-tool",
        "pip could not install the Python packages, for the reason above.",
      ),
    },
  );
}

function interpreterIn(folder: string): string {
  return path.join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}
