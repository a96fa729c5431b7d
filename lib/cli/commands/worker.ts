import { Command } from "commander";
import { TomscopeError } from "#lib/schema/errors.ts";
import { serverAt } from "../server-at.ts";
import { interruption, printNotice, progressPrinter } from "../terminal.ts";

async function takeChunks({ url }: { url: string }): Promise<void> {
  const redisUrl = process.env.REDIS_URL;
  if (!redisUrl) {
    throw new TomscopeError("invalid-request", "Set REDIS_URL to the Redis that the app uses.");
  }
  const { work } = await import("#lib/server/workers/work.ts");
  const hooks = { signal: interruption(), onProgress: progressPrinter() };
  await work({ server: serverAt(url), redisUrl, say: printNotice, ...hooks });
}

export function workerCommand(): Command {
  return new Command("worker")
    .description("run models for an app that has REDIS_URL set, on this or any other machine")
    .option("--url <address>", "the app's; TOMSCOPE_TOKEN signs in", "http://127.0.0.1:3000")
    .action(takeChunks);
}
