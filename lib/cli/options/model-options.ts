import { type Command, Option } from "commander";
import { parseRequest } from "#lib/schema/errors.ts";
import { Device, Endpoint, Precision } from "#lib/schema/model.ts";
import { findEndpoint } from "#lib/server/models/endpoints.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { toNumber } from "./common.ts";

export const MODEL_HELP = "a Hugging Face id, a folder, or an endpoint's model";

export interface EndpointOptions {
  endpoint?: string;
  keyEnv?: string;
  timeout?: number;
}

/** Adds the flags that say where a model runs, and how much it may write. */
export function modelOptions(command: Command): Command {
  return command
    .option("--max-tokens <n>", "the longest output (default: 512)", toNumber)
    .addOption(new Option("--device <name>", "auto tries WebGPU first").choices(Device.options))
    .addOption(new Option("--precision <name>", "q4 if there is one").choices(Precision.options))
    .option("--endpoint <name-or-url>", "an OpenAI-compatible server: saved, or a base address")
    .option("--key-env <variable>", "the environment variable that holds that address's key")
    .option("--timeout <seconds>", "how long that address may be silent (default: 120)", toNumber);
}

function nameOf(address: string): string {
  return (
    URL.parse(address)
      ?.hostname.replace(/^\W|[^\w.-]/g, "_")
      .slice(0, 60) || "endpoint"
  );
}

export async function chooseEndpoint({
  endpoint,
  keyEnv,
  timeout,
}: EndpointOptions): Promise<Endpoint | null> {
  if (!endpoint?.includes("://")) return findEndpoint(currentStore().read, endpoint);
  const given = {
    name: nameOf(endpoint),
    url: endpoint,
    keyVariable: keyEnv,
    timeoutSeconds: timeout,
  };
  return parseRequest(Endpoint, given);
}
