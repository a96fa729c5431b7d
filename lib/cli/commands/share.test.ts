import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { BlobReader, TextWriter, ZipReader } from "@zip.js/zip.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { App } from "#lib/testing/app.ts";
import { MARBLE, runRows } from "#lib/testing/rows.ts";
import { Caller, serveWithSignIn } from "#lib/testing/signed-in.ts";

const app = new App();
const KEY = `sk-${"k".repeat(30)}`;
let owner: Caller;
let tracker: string;
let guesser: string;

beforeAll(async () => {
  const logged = { checkpoint: "/home/ada/private-project/step-9", api_key: "hunter2", env: KEY };
  const sheet = { ...logged, "Rater ID": "Grace Vane", comments: "an earlier aside" };
  const rows = [...runRows("tracker").map((row) => ({ ...row, ...sheet })), ...runRows("guesser")];
  [tracker, guesser] = (await app.import("two.jsonl", rows)).runs.map(({ id }) => id);
  owner = await serveWithSignIn(app);
  const label = { annotator: "Ada Quill", label: "genuine", note: "my private remark" } as const;
  await owner.workbench.putLabel(`${tracker}-1`, label);
});
afterAll(() => app.dispose());

/** All that the site says, apart from the viewer's own code. */
function contentsOf(folder: string) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(json|html)$/.test(file))
    .map((file) => readFileSync(path.join(folder, file), "utf8"));
  return files.map((text) => text.replace(/<script type="module">[\s\S]*?<\/script>/, "")).join();
}

async function share(...args: string[]) {
  const folder = path.join(app.folder, "site");
  const result = await app.cli("share", "--out", folder, ...args);
  return { ...result, folder, contents: existsSync(folder) ? contentsOf(folder) : "" };
}

describe("a site", () => {
  test("holds no name, note, key or local path, and nothing of an earlier export", async () => {
    const first = await share();
    expect(first.contents).toContain(guesser);
    writeFileSync(path.join(first.folder, "CNAME"), "talk.example");

    const { contents, folder } = await share("--run", tracker);
    expect(contents).toMatch(/Annotator 1/);
    expect(contents).toContain("step-9");
    const unwanted = [
      "guesser",
      guesser,
      "Ada Quill",
      "private remark",
      "Grace Vane",
      "earlier aside",
      "private-project",
      "hunter2",
    ];
    expect([...unwanted, KEY, app.folder].filter((one) => contents.includes(one))).toEqual([]);
    expect(existsSync(path.join(folder, "CNAME"))).toBe(true);
  });

  test("keeps names and notes when it is asked to", async () => {
    expect((await share("--notes")).contents).not.toMatch(/Ada Quill|Grace Vane/);
    const { contents } = await share("--names", "--notes");
    expect(contents).toMatch(/Ada Quill.*my private remark/);
    expect(contents).toMatch(/Grace Vane.*an earlier aside/);
  });

  test("of one trace holds neither its run's other traces nor their figures", async () => {
    const pasted = `https://a.example/talk/#/traces/${tracker}-1?run=${guesser}&q=my-search&step=2`;
    const { contents } = await share("--view", pasted);
    expect(contents).toContain("Where will Nadia look");
    expect(contents).toContain(`"home":"/traces/${tracker}-1?step=2"`);
    expect(contents).not.toMatch(/lantern|marble really|medianWords/);
  });

  test("has a title and a preview, which stay text", async () => {
    const flags = ["--title", '"><script>$&', "--url", "https://a.example/talk"];
    const page = readFileSync(path.join((await share(...flags)).folder, "index.html"), "utf8");
    expect(page).toContain("<title>&#34;&#62;&#60;script&#62;$&#38;</title>");
    expect(page).toContain('content="https://a.example/talk/tomscope-site/app/preview.png"');
    expect(
      statSync(path.join(app.folder, "site/tomscope-site/app/preview.png")).size,
    ).toBeGreaterThan(0);
  });

  test("leaves out a tour's lost stop, and says so", async () => {
    const stops = [`/traces/${guesser}-1`, "/traces/gone-1"].map((view) => ({
      view,
      caption: view,
    }));
    const { id } = await owner.workbench.saveTour({ title: "Talk", stops });
    const { stderr, contents } = await share("--tour", "Talk");
    await owner.workbench.deleteTour(id);
    expect(stderr).toContain('Stop 2 of "Talk" is left out.');
    expect(contents).toContain(`/present?tour=${id}`);
    expect(contents).not.toMatch(/gone-1|tracker/);
  });

  test("of a tour leaves out the runs that are named, unless a stop needs them", async () => {
    const stops = ["/runs", `/traces/${tracker}-1`].map((view) => ({ view, caption: "" }));
    const { id } = await owner.workbench.saveTour({ title: "Charts", stops });
    const { stderr, contents } = await share("--tour", id, "--leave-out", guesser);
    const refusal = owner.workbench.previewShare({ tours: [id], leaveOut: [tracker] });
    await expect(refusal).rejects.toThrow("cannot be left out");
    await owner.workbench.deleteTour(id);
    expect(stderr.match(/^Goes in: run \w+/gm)).toEqual([`Goes in: run ${tracker}`]);
    expect(contents).not.toContain(guesser);
  });

  test("carries credit, and warns where its authors forbid republishing", async () => {
    const other = new App();
    const archive = (await app.cli("export", "--format", "archive")).stdout
      .replace('"credit":null', '"credit":"Quill et al."')
      .replace('"republishing":"unknown"', '"republishing":"forbidden"');
    await other.import("archive.jsonl", archive);
    const { stderr, stdout } = await other.cli("share", "--file", "page.html");
    expect(stderr).toContain("do not allow republishing");
    expect(readFileSync(stdout.trim(), "utf8")).toContain("Quill et al.");
    await other.dispose();
  });

  test("never replaces a page that somebody else wrote", async () => {
    mkdirSync(path.join(app.folder, "homepage"));
    const page = app.file("homepage/index.html", "<h1>Mine</h1>");
    const { code, stderr } = await app.cli("share", "--out", "homepage");
    expect([code, readFileSync(page, "utf8")]).toEqual([1, "<h1>Mine</h1>"]);
    expect(stderr).toContain("did not write it");
  });

  test.each([
    [["--run", "nothing"], 'no run "nothing"'],
    [["--leave-out", "nothing"], 'no run "nothing"'],
    [["--out", "two.jsonl"], "needs a folder"],
    [["--trace", "nothing"], 'no trace "nothing"'],
    [["--tour", "nothing"], 'no tour "nothing"'],
    [["--view", "http://127.0.0.1:3000/access"], "/access cannot be shared"],
    [["--model", "/no/such/folder"], "neither a folder nor"],
  ])("of %j is refused, and the earlier one stays", async (flags, message) => {
    const { code, stderr, contents } = await share(...flags);
    expect(code).not.toBe(0);
    expect(stderr).toContain(message);
    expect(contents).toContain("marble");
  });
});

describe("a server's copy", () => {
  const stranger = new Caller(app);

  async function copyOf(choice: object) {
    const { id } = await owner.workbench.startShare(choice);
    await expect
      .poll(async () => (await owner.workbench.getJob(id)).status, { timeout: 60_000 })
      .toBe("done");
    return id;
  }

  test("opens by its link alone, and only until that is revoked", async () => {
    const id = await copyOf({ views: ["/runs"], leaveOut: [guesser] });
    expect(await owner.workbench.listShares()).toEqual([]);
    const { pathname } = new URL((await owner.workbench.linkShare(id)).link);
    const status = async (rest: string, base = pathname) =>
      (await stranger.fetch(base + rest)).status;
    const traceFile = (run: string) => `tomscope-site/data/traces/${run}-1.json`;

    const page = await (await stranger.fetch(pathname)).text();
    expect(page).toContain(`content="http://tom.example${pathname}tomscope-site/app/preview.png"`);
    expect(await status(traceFile(tracker))).toBe(200);
    expect(await status(traceFile(guesser))).toBe(404);
    expect(await status("..%2fabout.json")).toBe(403);
    expect(await status("", `/shared/${id}-forged/`)).toBe(404);

    await app.killServer();
    owner = await serveWithSignIn(app);
    expect(await owner.workbench.listShares()).toMatchObject([{ id, traces: 3 }]);
    await owner.workbench.deleteShare(id);
    expect([await status(""), await status(traceFile(tracker))]).toEqual([404, 404]);
  });

  test("downloads as a zipped site, and as one file, without its link", async () => {
    const id = await copyOf({ views: [`/traces/${tracker}-1`] });
    const token = (await owner.workbench.linkShare(id)).link.split("/").at(-2);
    const download = (format: string) =>
      owner.fetch(`/api/v1/shares/${id}/download?format=${format}`);
    const entries = await new ZipReader(
      new BlobReader(await (await download("zip")).blob()),
    ).getEntries();
    const read = (name: string) =>
      entries.find(({ filename }) => filename === name).getData(new TextWriter());
    expect(JSON.parse(await read(`tomscope-site/data/traces/${tracker}-1.json`)).record.story).toBe(
      MARBLE,
    );
    expect(await read("index.html")).not.toContain(token);
    expect(await (await download("html")).text()).toBe(await read("offline.html"));
  });
});

test("an archive restores tours", async () => {
  const stops = [{ view: `/traces/${tracker}-1?step=2`, caption: "=1+1 <b>" }];
  const tour = await owner.workbench.saveTour({ title: "Kept", stops });
  const other = new App();
  await other.import("archive.jsonl", (await app.cli("export", "--format", "archive")).stdout);
  await other.serve();
  expect(await other.source.listTours()).toEqual([tour]);
  await other.dispose();
});
