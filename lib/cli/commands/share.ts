import path from "node:path";
import { Command, Option } from "commander";
import { parseRequest, TomscopeError } from "#lib/schema/errors.ts";
import { Precision } from "#lib/schema/model.ts";
import { type SharePreview, ShareRequest } from "#lib/schema/share/share.ts";
import { recheckOutdated } from "#lib/server/checking/recheck.ts";
import { replaceFile } from "#lib/server/draft-folder.ts";
import { gatherSite, type Site } from "#lib/server/share/gather-site.ts";
import { planShare } from "#lib/server/share/plan-share.ts";
import { MOST_SINGLE_FILE_BYTES, singleFile } from "#lib/server/share/site-page.ts";
import { refuseForeignPage, writeSite } from "#lib/server/share/write-site.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { repeatedOption, runsOption } from "../options/common.ts";
import { interruption, printNotice, printResult, progressPrinter } from "../terminal.ts";

interface Options {
  out?: string;
  file?: string;
  run: string[];
  trace: string[];
  view: string[];
  tour: string[];
}

/** An address may be pasted whole, from the app or from a copy. */
function toView(address: string): string {
  const url = URL.parse(address);
  if (!url) return address;
  return url.hash.startsWith("#/") ? url.hash.slice(1) : url.pathname + url.search;
}

function printContents({ runs, credits, warnings }: SharePreview): void {
  for (const { id, name, traces, isWhole } of runs) {
    printNotice(`Goes in: run ${id}, ${name}, ${isWhole ? "all" : "only"} ${traces} of its traces`);
  }
  for (const { dataset } of credits.filter(({ republishing }) => republishing === "unknown")) {
    printNotice(`It is not known whether "${dataset}" may be republished.`);
  }
  for (const warning of warnings) printNotice(warning);
}

async function writeSingleFile(site: Site, file: string): Promise<string> {
  const page = await singleFile(site);
  if (page === null) {
    const most = `${MOST_SINGLE_FILE_BYTES / 1e6} MB`;
    throw new TomscopeError("too-large", `One file holds ${most}. Choose less, or use --out.`);
  }
  await refuseForeignPage(file);
  await replaceFile(file, page);
  return file;
}

async function share(options: Options, command: Command): Promise<void> {
  const { out, file, run: runs, tour: tours } = options;
  if (out === undefined && file === undefined) {
    command.error("error: give --out <dir> for a site, or --file <file> for a single page");
  }
  const views = [...options.view.map(toView), ...options.trace.map((id) => `/traces/${id}`)];
  const request = parseRequest(ShareRequest, { ...options, runs, tours, views });
  const { read } = currentStore();
  const hooks = { signal: interruption(), onProgress: progressPrinter() };
  await recheckOutdated(currentStore(), hooks);
  const plan = await planShare(read, request);
  printContents(plan.preview);
  if (file !== undefined) {
    const site = await gatherSite(read, plan, request, hooks);
    printResult(await writeSingleFile(site, path.resolve(file)));
  } else {
    printResult((await writeSite(read, { plan, request, folder: out ?? "" }, hooks)).page);
  }
}

export function shareCommand(): Command {
  const file = new Option("--file <file>", "write one HTML file that opens from disk");
  return new Command("share")
    .description("write a read-only site, or a single page, that needs no server")
    .option("--out <dir>", "the site's folder")
    .addOption(file.conflicts(["out", "model"]))
    .addOption(runsOption())
    .addOption(repeatedOption("--trace <id>", "one trace, without the rest of its run"))
    .addOption(repeatedOption("--view <address>", "a page's address, with all that it shows"))
    .addOption(repeatedOption("--tour <id-or-title>", "a tour, with all that its stops show"))
    .addOption(repeatedOption("--leave-out <id>", "a run that the Runs page would bring in"))
    .option("--title <text>", "for the browser's tab and for link previews")
    .option("--url <url>", "where the site will be, for previews and the single file's QR code")
    .option("--names", "keep annotators' names")
    .option("--notes", "keep annotators' notes")
    .option("--model <model>", "an ONNX model for the playground to run in the browser")
    .addOption(new Option("--precision <name>", "of that model").choices(Precision.options))
    .action(share);
}
