// Peers are installed under .cache/peers, outside the project's dependencies.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

export const PEERS = path.resolve(".cache", "peers");

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: ["ignore", "ignore", "inherit"] });
}

/** Gives the folder of the package. */
export function npmPeer(name: string, version: string): string {
  const prefix = path.join(PEERS, name);
  const folder = path.join(prefix, "node_modules", name);
  if (existsSync(folder)) return folder;
  mkdirSync(prefix, { recursive: true });
  run("npm", "install", "--prefix", prefix, "--ignore-scripts", `${name}@${version}`);
  return folder;
}

/** Gives the folder of the environment's programs. */
export function pipPeer(name: string, requirement: string): string {
  const programs = path.join(PEERS, name, "bin");
  if (existsSync(programs)) return programs;
  run("python3", "-m", "venv", path.dirname(programs));
  run(path.join(programs, "pip"), "install", "--quiet", requirement);
  return programs;
}

/** Starts a server, and resolves once its address answers. */
export async function startServer(
  url: string,
  [command = "", ...args]: string[],
  env: NodeJS.ProcessEnv = process.env,
): Promise<ChildProcess> {
  const server = spawn(command, args, { env, stdio: "ignore" });
  while (!(await fetch(url).catch(() => null))?.ok) {
    if (server.exitCode !== null) throw new Error(`${command} ended before it answered.`);
    await pause(100);
  }
  return server;
}
