import type { ChildProcess, Serializable } from "node:child_process";
import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import { appRoot } from "./paths.ts";

type Entry = "job-process" | "ask-process" | "check-process" | "read-process";

/** Starts one of the entries that the build puts in dist/. */
export function forkChild(entry: Entry, args: string[] = []): ChildProcess {
  // Not imported, or the web bundler would try to follow the entry and bundle it too.
  const { fork } = process.getBuiltinModule("node:child_process");
  return fork(path.join(appRoot(), "dist", `${entry}.js`), args, { execArgv: [] });
}

/** Starts a child for one question, and ends it once it has replied. */
export function askChild<Reply>(entry: Entry, question: Serializable): Promise<Reply> {
  const child = forkChild(entry);
  return new Promise<Reply>((resolve, reject) => {
    const message = "This is too large for the memory that is free. Try again.";
    child.once("message", resolve).once("error", reject);
    child.once("exit", () => reject(new TomscopeError("internal", message)));
    child.send(question);
  }).finally(() => child.kill());
}
