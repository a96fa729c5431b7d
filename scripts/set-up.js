// Plain JavaScript with no dependency, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./environment.js";

export const BUILD_STAMP = path.join(ROOT, "dist", "built-from");

const SOURCE_FOLDERS = ["app", "components", "lib", "prisma", "scripts"];
const SOURCE_FILES = ["package.json", "package-lock.json", "next.config.js", "tsconfig.json"];
const NOT_BUILT_FROM = /[\\/](generated|fixtures|testing|trainer)[\\/]|\.test\.tsx?$/;

/**
 * Runs a Node script from the checkout, and exits if it fails.
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @param {NodeJS.WriteStream} [output] Where its standard output goes.
 * @returns {void}
 */
export function runNode(args, env = {}, output = process.stdout) {
  const { status } = spawnSync(process.execPath, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ["inherit", output, "inherit"],
  });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} file A path in the checkout.
 * @returns {Record<string, any>} Empty if there is no such file.
 */
function readJson(file) {
  const full = path.join(ROOT, file);
  return existsSync(full) ? JSON.parse(readFileSync(full, "utf8")) : {};
}

/** @returns {void} */
export function installIfMissing() {
  // npm writes the second file last, so an install that was cut short counts as missing.
  const wanted = readJson("package-lock.json").packages;
  const installed = readJson("node_modules/.package-lock.json").packages ?? {};
  const isComplete = Object.keys(wanted)
    .filter((name) => name !== "" && !wanted[name].optional && !wanted[name].devOptional)
    .every((name) => installed[name]?.version === wanted[name].version);
  if (isComplete) return;

  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Packages are missing. Run this through npm, or run "npm ci" first.');
  console.error("Installing packages…");
  const install = [npm, "ci", "--ignore-scripts", "--include=dev", "--loglevel=error"];
  // `npm link` and `npm install --global` hand their settings down.
  runNode([...install, "--global=false"], {}, process.stderr);
}

/** @returns {string} A hash of all that the build reads. */
export function sourceHash() {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(path.join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((file) =>
      path.join(folder, file),
    ),
  );
  const hash = createHash("sha256");
  for (const file of [...SOURCE_FILES, ...inFolders].sort()) {
    const full = path.join(ROOT, file);
    if (NOT_BUILT_FROM.test(file) || !statSync(full).isFile()) continue;
    hash.update(file).update(readFileSync(full));
  }
  return hash.digest("hex");
}

/** @returns {void} */
export function buildIfStale() {
  const isBuilt = existsSync(BUILD_STAMP) && existsSync(path.join(ROOT, ".next", "BUILD_ID"));
  if (isBuilt && readFileSync(BUILD_STAMP, "utf8") === sourceHash()) return;
  console.error("Building. This takes a minute or two, and again only when the source changes…");
  // Standard output is for results, such as the name that `npm pack` prints.
  runNode(["scripts/build.js"], {}, process.stderr);
}
