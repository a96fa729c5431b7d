import type { ChildProcess } from "node:child_process";
import path from "node:path";
import { appRoot } from "./paths.ts";

type Entry = "job-process" | "ask-process" | "check-process";

/** Starts one of the entries that the build puts in dist/. */
export function forkChild(entry: Entry, args: string[] = []): ChildProcess {
  // Not imported, or the web bundler would try to follow the entry and bundle it too.
  const { fork } = process.getBuiltinModule("node:child_process");
  return fork(path.join(appRoot(), "dist", `${entry}.js`), args, { execArgv: [] });
}
