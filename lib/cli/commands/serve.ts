import { isIPv6 } from "node:net";
import { Command, InvalidArgumentError, Option } from "commander";
import { dataDirectory } from "#lib/server/paths.ts";
import { printNotice, printResult, progressPrinter } from "../terminal.ts";

interface Options {
  port: number;
  host: string;
  url?: URL;
  demo: boolean;
}

function toPort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}

function toHost(text: string): string {
  if (isIPv6(text) ? !text.includes("%") : /^[\w.-]+$/.test(text)) return text;
  throw new InvalidArgumentError("Give a name or an address, such as 0.0.0.0.");
}

function toUrl(text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === "/") return url;
  throw new InvalidArgumentError("Give an address with no path, such as https://tom.example.org.");
}

export function serveCommand(): Command {
  return new Command("serve")
    .description("start the app (the default command)")
    .addOption(
      new Option("--port <number>", "0 takes any free port")
        .env("PORT")
        .argParser(toPort)
        .default(3000),
    )
    .option(
      "--host <address>",
      "the address to listen on; beyond loopback, everyone signs in",
      toHost,
      "127.0.0.1",
    )
    .option(
      "--url <url>",
      "the address under which a proxy offers the app; everyone signs in",
      toUrl,
    )
    .option("--no-demo", "do not put the demo in an empty store")
    .action(async ({ url, ...options }: Options) => {
      // Loaded only here: the web framework would slow the start of every other command.
      const { serve } = await import("#lib/server/http/serve.ts");
      const { address, ownersLink } = await serve({
        ...options,
        url: url ?? null,
        onProgress: progressPrinter(),
      });
      printNotice(`Data: ${dataDirectory()}`);
      printResult(`tomscope is ready at ${url ? `${url.origin} (${address})` : address}`);
      if (ownersLink) printResult(`Sign in as the owner (the link works once): ${ownersLink}`);
    });
}
