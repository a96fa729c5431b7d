// Usage: npm run freeze
// Keeps what this version stores, exports and offers, for every later version to be tested against.

import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import Database from "libsql";
import { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import { App } from "#lib/testing/app.ts";
import type { Caller } from "#lib/testing/signed-in.ts";
import packageJson from "../package.json" with { type: "json" };
import { printedFields } from "./release/printed-fields.ts";
import { fillStore } from "./release/sample-store.ts";
import { currentSurface } from "./release/surface.ts";

const FOLDER = path.join(import.meta.dirname, "release", "fixtures", packageJson.version);
/** What is stored but in no archive. */
const LISTS = ["/people", "/invites", "/tokens", "/shares"];
/** Holds a model's requests only while a worker is answering them. */
const PASSING_TABLE = "Chunk";
const KEPT_OF_SHARE = ["about.json", "has-link", "site/index.html"];

function requireEveryTable(file: string): void {
  const database = new Database(file);
  const tables = `SELECT name FROM pragma_table_list WHERE type = 'table' AND schema = 'main'`;
  const empty = (database.prepare(tables).pluck().all() as string[])
    .filter((table) => table !== PASSING_TABLE)
    .filter((table) => !database.prepare(`SELECT 1 FROM "${table}"`).get());
  if (empty.length > 0) throw new Error(`Add to release/sample-store.ts: ${empty.join(", ")}`);
}

function requireEveryKind(archive: string): void {
  const kinds = ArchiveEntry.options.map(({ shape }) => shape.kind.value);
  const missing = kinds.filter((kind) => !archive.includes(`\n{"kind":"${kind}"`));
  if (missing.length > 0) throw new Error(`Add to release/sample-store.ts: ${missing.join(", ")}`);
}

async function repliesOf(owner: Caller): Promise<Record<string, unknown>> {
  const { endpoints } = await owner.workbench.getModels();
  const replies: Record<string, unknown> = { "/models": { endpoints } };
  for (const list of LISTS) replies[list] = await (await owner.fetch(`/api/v1${list}`)).json();
  return replies;
}

async function fieldsOfCommands(app: App, owner: Caller): Promise<Record<string, string[]>> {
  const [study] = await owner.workbench.listStudies();
  const runs = (await owner.source.listRuns()).slice(0, 2).map(({ id }) => id);
  const commandLines = [
    "export --format jsonl",
    "export --format csv",
    ...["jsonl", "csv", "stepwise"].map(
      (format) => `export --study ${study?.id} --format ${format}`,
    ),
    "report --json",
    `report ${runs.join(" ")} --json`,
    `report ${study?.id} --json`,
    "generate --stories 2 --traces",
    "fetch --json",
  ];
  const fields: Record<string, string[]> = {};
  for (const line of commandLines) {
    fields[line] = await printedFields(app, line);
    if (fields[line].length === 0) throw new Error(`tomscope ${line} printed nothing.`);
  }
  return fields;
}

function copyStore(app: App, backup: string): void {
  const store = path.join(FOLDER, "store");
  cpSync(backup, path.join(store, "tomscope.db"));
  const shared = readdirSync(path.join(app.data, "shares")).flatMap((id) =>
    KEPT_OF_SHARE.map((file) => path.join("shares", id, file)),
  );
  for (const file of ["secret", ...shared]) {
    cpSync(path.join(app.data, file), path.join(store, file));
  }
}

async function freeze(app: App): Promise<void> {
  const { owner, keys } = await fillStore(app);
  const asJson = {
    ...currentSurface(),
    "keys.json": keys,
    "replies.json": await repliesOf(owner),
    "printed.json": await fieldsOfCommands(app, owner),
  };
  await app.killServer();
  const exports = {
    "archive.jsonl": await app.output("export", "--format", "archive"),
    "records.jsonl": await app.output("export", "--format", "jsonl"),
    "records.csv": await app.output("export", "--format", "csv"),
  };
  const backup = path.join(app.folder, "backup.db");
  await app.output("backup", backup);
  requireEveryTable(backup);
  requireEveryKind(exports["archive.jsonl"]);

  mkdirSync(FOLDER, { recursive: true });
  copyStore(app, backup);
  for (const [name, text] of Object.entries(exports)) writeFileSync(path.join(FOLDER, name), text);
  for (const [name, value] of Object.entries(asJson)) {
    writeFileSync(path.join(FOLDER, name), `${JSON.stringify(value, null, "\t")}\n`);
  }
}

if (existsSync(FOLDER)) {
  console.error(
    `Version ${packageJson.version} is frozen. Raise the version in package.json first.`,
  );
  process.exit(1);
}
const app = new App();
console.error("Filling a store, which includes two tiny trainings…");
await freeze(app).finally(() => app.dispose());
console.log(`Wrote ${path.relative(".", FOLDER)}.`);
