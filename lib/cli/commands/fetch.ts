import { createInterface } from "node:readline/promises";
import { Command } from "commander";
import { TomscopeError } from "#lib/schema/errors.ts";
import {
  describePresence,
  isStored,
  PERMISSION_WORDS,
  type Published,
  sourcePage,
} from "#lib/schema/files/published.ts";
import type { ImportResult } from "#lib/schema/job.ts";
import { mirror } from "#lib/server/published/address.ts";
import { findPublication, type Publication } from "#lib/server/published/catalogue.ts";
import { fetchPublished } from "#lib/server/published/fetch-published.ts";
import { describePublication, listPublished } from "#lib/server/published/list-published.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { countOf } from "#lib/text/wording.ts";
import { interruption, printNotice, printResult, progressPrinter, writeData } from "../terminal.ts";

interface Options {
  yes?: boolean;
  json?: boolean;
}

function describeCatalogue(entries: Published[]): string {
  const idWidth = Math.max(...entries.map(({ id }) => id.length));
  const titleWidth = Math.max(...entries.map(({ title }) => title.length));
  const lines = entries.map((entry) => {
    const size = countOf(entry.parts, entry.kind === "runs" ? "run" : "dataset");
    const state = [size, describePresence(entry)].filter(Boolean).join(", ");
    return `${entry.id.padEnd(idWidth)}  ${entry.title.padEnd(titleWidth)}  ${state}`;
  });
  return lines.join("\n");
}

function describeTerms(entry: Published): string {
  const facts = {
    Credit: entry.credit,
    Licence: entry.licence,
    Training: PERMISSION_WORDS[entry.training],
    Republishing: PERMISSION_WORDS[entry.republishing],
    "Take care": entry.caveat,
    Source: sourcePage(entry),
    Mirror: mirror(),
  };
  const lines = Object.entries(facts)
    .filter(([, value]) => value !== null)
    .map(([label, value]) => `  ${label.padEnd(14)}${value}`);
  return [`${entry.title}. ${entry.summary}`, ...lines].join("\n");
}

function describeResult({ file, alreadyStored, runs, datasets }: ImportResult): string {
  return [
    `${file}: ${alreadyStored ? "already here, nothing added" : "fetched"}`,
    ...runs.map(({ id, name, traces }) => `  run ${id}  ${name}, ${countOf(traces, "trace")}`),
    ...datasets.map(({ id, name, items }) => `  dataset ${id}  ${name}, ${countOf(items, "item")}`),
  ].join("\n");
}

function nextStep({ runs, datasets }: ImportResult): string {
  const page = runs.length > 0 ? "runs" : "datasets";
  return `To see it, run "tomscope serve" and open /${page}?dataset=${datasets[0]?.id}`;
}

/** Ctrl-C and Ctrl-D count as no. */
async function isAccepted(): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const asked = terminal.question("Download on these terms? [y/N] ").catch(() => "");
  const answer = await Promise.race([asked, closed]);
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

async function fetchWithProgress(publication: Publication): Promise<ImportResult> {
  const store = currentStore();
  const signal = interruption();
  try {
    return await fetchPublished(store, publication, { signal, onProgress: progressPrinter() });
  } catch (error) {
    if (!signal.aborted) throw error;
    const { storedParts, parts } = await describePublication(store.read, publication);
    const kept = `${storedParts} of ${parts} files are stored, each whole. Fetch again for the rest.`;
    const message = `Stopped. ${storedParts === 0 ? "Nothing was stored." : kept}`;
    throw new TomscopeError("cancelled", message);
  }
}

async function fetchOne(name: string, { yes, json }: Options): Promise<void> {
  const publication = findPublication(name);
  const entry = await describePublication(currentStore().read, publication);
  printNotice(describeTerms(entry));
  const mustAsk = !yes && !isStored(entry) && process.stdin.isTTY && process.stderr.isTTY;
  if (mustAsk && !(await isAccepted())) {
    throw new TomscopeError("cancelled", "Nothing was downloaded.");
  }
  const result = await fetchWithProgress(publication);
  for (const notice of result.notices) printNotice(notice);
  if (result.notices.some((notice) => notice.includes(" --"))) {
    printNotice(
      'Such options belong to "tomscope import", on a copy of the files from the source.',
    );
  }
  if (json) return writeData(`${JSON.stringify(result)}\n`);
  printResult(describeResult(result));
  printNotice(nextStep(result));
}

async function listAll({ json }: Options): Promise<void> {
  const entries = await listPublished(currentStore().read);
  if (json) return writeData(entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  printResult(describeCatalogue(entries));
  printNotice('"tomscope fetch NAME" shows the licence, then downloads.');
}

export function fetchCommand(): Command {
  return new Command("fetch")
    .description("download a benchmark or published runs from their source, and store them")
    .argument("[name]", "leave it out to list what there is")
    .option("-y, --yes", "do not ask after showing the licence")
    .option("--json", "print the result, or each entry of the list, as a line of JSON")
    .action((name: string | undefined, options: Options) =>
      name === undefined ? listAll(options) : fetchOne(name, options),
    );
}
