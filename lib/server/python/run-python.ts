import { spawn } from "node:child_process";
import { TomscopeError } from "#lib/schema/errors.ts";

export interface PythonOptions {
  /** What the user is told when Python fails, after its own output. */
  failure: TomscopeError;
  /** Failures to report in place of Python's own error output, by what that output says. */
  knownFailures?: { signs: RegExp; failure: TomscopeError }[];
  /** Keeps standard output as the result. Otherwise it is progress, and goes to standard error. */
  capture?: boolean;
  env?: Record<string, string>;
  signal?: AbortSignal;
  /** In a process group of its own, which a Ctrl-C in the terminal does not reach. */
  detached?: boolean;
}

/** Settles only once the process has ended, so that the caller can remove what it was writing. */
export function runPython(python: string, args: string[], options: PythonOptions): Promise<string> {
  const child = spawn(python, args, {
    stdio: [
      "ignore",
      options.capture ? "pipe" : process.stderr.fd,
      options.knownFailures ? "pipe" : "inherit",
    ],
    env: { ...process.env, ...options.env },
    signal: options.signal,
    detached: options.detached,
  });
  let output = "";
  child.stdout?.setEncoding("utf8").on("data", (text: string) => {
    output += text;
  });
  let complaints = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    complaints += text;
  });

  function failure(): TomscopeError {
    const known = options.knownFailures?.find(({ signs }) => signs.test(complaints));
    if (!known) process.stderr.write(complaints);
    return known?.failure ?? options.failure;
  }

  return new Promise((resolve, reject) => {
    child.on("error", (error) => {
      options.failure.cause = error;
    });
    child.on("close", (exitCode) => {
      if (options.signal?.aborted) reject(new TomscopeError("cancelled", "Cancelled."));
      else if (exitCode === 0) resolve(output);
      else reject(failure());
    });
  });
}
