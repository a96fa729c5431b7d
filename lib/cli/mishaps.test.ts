import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import Database from "libsql";
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { App } from "#lib/testing/app.ts";
import { runRows } from "#lib/testing/rows.ts";
import { canMount, onSmallDisk } from "#lib/testing/small-disk.ts";

let app: App;

beforeEach(() => {
  app = new App();
});
afterEach(() => app.dispose());

async function expectOneLine(args: string[], words: RegExp) {
  const { code, stderr } = await app.cli(...args);
  expect(stderr).toMatch(/^tomscope: [^\n]+\n$/);
  expect(stderr).toMatch(words);
  expect(code).toBe(1);
}

const storeFile = () => path.join(app.data, "tomscope.db");
const anotherRun = () => app.file("second.jsonl", runRows("guesser"));
const models = async () => [...new Set((await app.records("export")).map(({ model }) => model))];

test("a busy port is named before a store is made", async () => {
  const other = new App();
  onTestFinished(() => other.dispose());
  await other.serve();
  await expectOneLine(["--port", new URL(other.url).port], /Port \d+ is in use/);
  expect(existsSync(app.data)).toBe(false);
});

test("a newer version's store is refused, and not a byte of it changes", async () => {
  await app.import("first.jsonl", runRows("tracker"));
  await app.cli("backup", "copy.db");
  const copy = path.join(app.folder, "copy.db");
  new Database(copy).exec(`INSERT INTO _prisma_migrations (id, checksum, migration_name)
    VALUES ('later', '', '9999_later')`);
  const before = readFileSync(copy);
  const file = app.file("tomscope.db", before);

  for (const command of [["serve", "--port", "0"], ["import", anotherRun()], ["export"]]) {
    await expectOneLine([...command, "--data", app.folder], /written by a newer tomscope/);
  }
  expect(readFileSync(file).equals(before)).toBe(true);
});

test("a file that is no store is called damaged, and is left alone", async () => {
  const notes = "These are my notes, and no database. ".repeat(200);
  const file = app.file("tomscope.db", notes);
  await expectOneLine(["report", "--data", app.folder], /is damaged/);
  expect(readFileSync(file, "utf8")).toBe(notes);
});

test.for([
  ["train", "--model", "some/model", "--method", "sft", "--dataset", "stories.jsonl"],
  ["compare-methods", "--model", "some/model"],
  ["export-model", "some/model", "--out", "converted"],
])("without Python, %s says so and stores nothing", async (command) => {
  app.env = { TOMSCOPE_PYTHON: "no-such-python", TOMSCOPE_CACHE: path.join(app.folder, "cache") };
  app.file("stories.jsonl", runRows("tracker"));
  await expectOneLine(command, /needs Python 3\.11/);
  expect(await app.records("export", "--format", "archive")).toMatchObject([{}, { entries: 0 }]);
});

describe.skipIf(process.platform === "win32")("without the right to write", () => {
  beforeEach(async () => {
    // Root may write anywhere, unless it gives that right up.
    const asAnyone = ["setpriv", "--inh-caps=-dac_override", "--bounding-set=-dac_override"];
    if (process.getuid() === 0) app.command = [...asAnyone, ...app.command];
    await app.import("first.jsonl", runRows("tracker"));
  });

  test.each([
    ["folder", () => app.data],
    ["file", storeFile],
  ])("a store's read-only %s is named, and works again once it is writable", async (_, entry) => {
    const files = readdirSync(app.data);
    chmodSync(entry(), 0o555);
    await expectOneLine(["import", anotherRun()], /is read-only for you/);
    await expectOneLine(["serve", "--port", "0"], /is read-only for you/);
    expect(readdirSync(app.data)).toEqual(files);

    chmodSync(entry(), 0o755);
    await app.records("import", "--json", anotherRun());
    expect(await models()).toEqual(["tracker", "guesser"]);
  });
});

describe.skipIf(!canMount)("on a full disk", () => {
  let disk: Awaited<ReturnType<typeof onSmallDisk>>;
  let runId: string;

  beforeEach(async () => {
    disk = await onSmallDisk(app);
    runId = (await app.import("first.jsonl", runRows("tracker"))).runs[0].id;
    return disk.remove;
  });

  test("an import that does not fit stores nothing, and leaves room for the next", async () => {
    const [row] = runRows("guesser");
    const rows = Array.from({ length: 2000 }, (_, n) => ({
      ...row,
      notes: `${n} `.repeat(10_000),
    }));
    await expectOneLine(["import", app.file("large.jsonl", rows)], /full/);
    await app.records("import", "--json", anotherRun());
    expect(await models()).toEqual(["tracker", "guesser"]);
  });

  test("a start says why it cannot", async () => {
    disk.fill();
    await expectOneLine(["serve", "--port", "0"], /full/);
    disk.free();
    expect(await models()).toEqual(["tracker"]);
  });

  test("a label is refused as worth retrying, reading goes on, and the retry is kept", async () => {
    await app.serve();
    const trace = `${app.url}/api/v1/traces/${runId}-1`;
    const body = JSON.stringify({ label: "gap", note: "long ".repeat(1000), revisionId: "first" });
    const label = () => fetch(`${trace}/label`, { method: "PUT", body });
    await fetch(trace);

    disk.fill();
    const refused = await label();
    const { message } = (await refused.json()).error;
    expect(message).toMatch(/may be full/);
    expect(message).not.toContain(app.data);
    expect(refused.status).toBe(503);
    expect((await (await fetch(trace)).json()).labels).toEqual([]);

    disk.free();
    expect((await label()).status).toBe(200);
    expect((await (await fetch(trace)).json()).labels).toMatchObject([{ label: "gap" }]);
  });

  test("an upload is not blamed for it", async () => {
    await app.serve();
    await app.source.listRuns();
    disk.fill();
    const body = readFileSync(anotherRun());
    const reply = await fetch(`${app.url}/api/v1/imports?name=a.jsonl`, { method: "POST", body });
    expect((await reply.json()).error.code).toBe("store-unavailable");
  });

  test("a shared page that cannot be written anew stays as it was", async () => {
    await app.serve();
    const share = () => app.cli("share", "--file", path.join(app.data, "talk.html"));
    expect((await share()).code).toBe(0);
    const before = readFileSync(path.join(disk.folder, "talk.html"), "utf8");

    disk.fill();
    expect((await share()).stderr).toMatch(/\ntomscope: The disk is full[^\n]+\n$/);
    expect(readFileSync(path.join(disk.folder, "talk.html"), "utf8") === before).toBe(true);
  });
});
