import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { createLiveSource } from "#lib/client/live-source.ts";

const BIN = fileURLToPath(new URL("../../scripts/tomscope.js", import.meta.url));

export async function kill(child: ChildProcess) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill("SIGKILL");
  await once(child, "exit");
}

/** The built product with a store of its own, driven from outside as a user drives it. */
export class App {
  readonly folder = mkdtempSync(path.join(tmpdir(), "tomscope-"));
  readonly data: string;
  env: Record<string, string> = {};
  /** The command that stands for `tomscope`. */
  command = [process.execPath, BIN];
  url = "";
  #children: ChildProcess[] = [];
  #server: ChildProcess | undefined;
  #printed = "";

  constructor(data?: string) {
    this.data = data ?? path.join(this.folder, "data");
  }

  get serverPid() {
    return this.#server?.pid;
  }

  get source() {
    return createLiveSource(this.url);
  }

  /** Writes a file into the scratch folder; rows are written as JSON Lines. */
  file(name: string, content: string | Buffer | object[]) {
    const file = path.join(this.folder, name);
    const toLine = (row: object) => `${JSON.stringify(row)}\n`;
    writeFileSync(file, Array.isArray(content) ? content.map(toLine).join("") : content);
    return file;
  }

  spawn(...args: string[]) {
    const env = { ...process.env, ...this.env, TOMSCOPE_DATA: this.data };
    const [program = "", ...lead] = this.command;
    const child = spawn(program, [...lead, ...args], { cwd: this.folder, env });
    this.#children.push(child);
    return child;
  }

  async cli(...args: string[]) {
    const child = this.spawn(...args);
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { code, stdout, stderr };
  }

  /** Runs a command that must succeed, and gives what it prints. */
  async output(...args: string[]) {
    const { code, stdout, stderr } = await this.cli(...args);
    if (code !== 0) throw new Error(`tomscope ${args.join(" ")} failed: ${stderr}`);
    return stdout;
  }

  /** Runs a command that must succeed and print JSON Lines. */
  async records(...args: string[]) {
    return (await this.output(...args))
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  /** Imports rows, and gives the result with its run and dataset ids. */
  async import(name: string, content: string | object[]) {
    const [result] = await this.records("import", "--json", this.file(name, content));
    return result;
  }

  /** Starts the server, on the same port as before if it has run. */
  async serve(args = ["--no-demo"]) {
    const port = this.url ? new URL(this.url).port : "0";
    const server = this.spawn("serve", "--port", port, ...args);
    this.#server = server;
    this.#printed = "";
    const log = text(server.stderr);
    this.url = await new Promise((resolve, reject) => {
      server.stdout.on("data", (chunk) => {
        this.#printed += chunk;
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec(String(chunk));
        if (address) resolve(address[0]);
      });
      server.once("exit", async () => reject(new Error(`The server ended: ${await log}`)));
    });
  }

  /** Waits until the running server has printed this. */
  async printed(pattern: RegExp): Promise<RegExpExecArray> {
    while (this.#server?.stdout) {
      const found = pattern.exec(this.#printed);
      if (found) return found;
      await once(this.#server.stdout, "data");
    }
    throw new Error("The server has not been started.");
  }

  async killServer() {
    if (this.#server) await kill(this.#server);
  }

  async dispose() {
    await Promise.all(this.#children.map(kill));
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
