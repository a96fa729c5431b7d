// Holds this version to the promises of every release. Never change a fixture to make these pass.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import Database from "libsql";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { App } from "#lib/testing/app.ts";
import { Caller, WITH_SIGN_IN } from "#lib/testing/signed-in.ts";
import packageJson from "../../package.json" with { type: "json" };
import { apiBreaks } from "./api-breaks.ts";
import { commandBreaks } from "./command-breaks.ts";
import { printedFields } from "./printed-fields.ts";
import { currentSurface } from "./surface.ts";

const FIXTURES = path.join(import.meta.dirname, "fixtures");
const RELEASES = readdirSync(FIXTURES);
const NOW = currentSurface();

/** What people and models made. The checker may come to derive the rest differently. */
function given({ story, question, answer, choices, output, model, metadata, labels }) {
  return { story, question, answer, choices, output, model, metadata, labels };
}

function emptyApp(): App {
  const app = new App();
  onTestFinished(() => app.dispose());
  return app;
}

test("this version has been frozen", () => {
  expect(RELEASES).toContain(packageJson.version);
});

describe.each(RELEASES)("release %s", (release) => {
  const fileOf = (name: string) => path.join(FIXTURES, release, name);
  const textOf = (name: string) => readFileSync(fileOf(name), "utf8");
  const jsonOf = (name: string) => JSON.parse(textOf(name));
  const linesOf = (name: string) =>
    textOf(name)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const entries = linesOf("archive.jsonl").slice(1, -1);
  const records = linesOf("records.jsonl");

  /** Fields and kinds of entry may have been added since. */
  async function expectEveryEntry(app: App) {
    const exported = await app.records("export", "--format", "archive");
    for (const kind of new Set(entries.map(({ kind }) => kind))) {
      const ofKind = (entry) => entry.kind === kind;
      expect(exported.filter(ofKind)).toMatchObject(entries.filter(ofKind));
    }
  }

  test("programs written for its API still work", () => {
    expect([...apiBreaks(jsonOf("openapi.json"), NOW["openapi.json"])]).toEqual([]);
  });

  test("scripts written for its commands still work", () => {
    expect([...commandBreaks(jsonOf("help.json"), NOW["help.json"])]).toEqual([]);
  });

  test("its pages are still there", () => {
    expect(NOW["pages.json"]).toEqual(expect.arrayContaining(jsonOf("pages.json")));
  });

  test("its archive is restored whole", async () => {
    const app = emptyApp();
    await app.output("import", fileOf("archive.jsonl"));
    await expectEveryEntry(app);
  });

  test.for(["records.jsonl", "records.csv"])("its %s gives back every trace", async (name) => {
    const app = emptyApp();
    await app.output("import", fileOf(name));
    const textsOf = ({ story, question, output }) => JSON.stringify([story, question, output]);
    const imported = await app.records("export");
    expect(imported.map(textsOf).sort()).toEqual(records.map(textsOf).sort());
  });

  describe("its store", () => {
    const app = new App();
    const keys = jsonOf("keys.json");
    const script = new Caller(app, { authorization: `Bearer ${keys.token}` });
    const stranger = new Caller(app);

    beforeAll(async () => {
      cpSync(fileOf("store"), app.data, { recursive: true });
      app.env = { LAB_KEY: "unused" };
      // This also checks anew what an older checker read.
      await app.output("report");
      await app.serve(WITH_SIGN_IN);
    });
    afterAll(() => app.dispose());

    test("holds every entry that it held", () => expectEveryEntry(app));

    test("exports the same records", async () => {
      expect(await app.records("export")).toMatchObject(records.map(given));
    });

    test.for(Object.entries(jsonOf("printed.json")))(
      "gives `%s` every field that it had",
      async ([commandLine, fields]) => {
        const printed = await printedFields(app, commandLine);
        expect(fields.filter((field) => !printed.includes(field))).toEqual([]);
      },
    );

    test("has its people, invites, tokens, endpoints and shared copies", async () => {
      for (const [route, reply] of Object.entries(jsonOf("replies.json"))) {
        expect(await (await script.fetch(`/api/v1${route}`)).json()).toMatchObject(reply);
      }
    });

    test("shows each of its records and their figures", async () => {
      const idsOf = (kind: string) =>
        entries.filter((one) => one.kind === kind).map(({ id }) => id);
      const transfers = await script.workbench.listTransfers();
      const routes = [
        ...idsOf("trace").map((id) => `/traces/${id}`),
        ...idsOf("dataset").map((id) => `/datasets/${id}`),
        ...idsOf("run").flatMap((id) => [`/runs/${id}/judges`, `/runs/${id}/trace-probes`]),
        ...idsOf("study").flatMap((id) => [`/studies/${id}`, `/studies/${id}/results`]),
        ...idsOf("training").map((id) => `/trainings/${id}/curves`),
        ...idsOf("method-comparison").map((id) => `/method-comparisons/${id}`),
        ...transfers.map(({ id }) => `/transfers/${id}`),
      ];
      expect(transfers).not.toEqual([]);
      for (const route of routes) {
        expect((await script.fetch(`/api/v1${route}`)).status, route).toBe(200);
      }
    });

    test("finds its traces by their words", async () => {
      const { items } = await (await script.fetch("/api/v1/traces?q=kayak")).json();
      const wanted = records.filter(({ story }) => story.includes("kayak"));
      expect(items).not.toEqual([]);
      expect(items.map(({ id }) => id)).toEqual(wanted.map(({ id }) => id));
    });

    test("honours the links that were handed out", async () => {
      const page = await stranger.fetch(new URL(keys.sharedLink).pathname);
      expect(await page.text()).toContain("A tour");
      const guest = await stranger.open(keys.inviteLink, "A late guest");
      expect(await guest.workbench.getViewer()).toMatchObject({ role: "viewer" });
    });

    test("had migrations that have not been edited since", () => {
      const applied = new Database(path.join(app.data, "tomscope.db"))
        .prepare("SELECT migration_name AS name, checksum FROM _prisma_migrations")
        .all();
      expect(applied).not.toEqual([]);
      for (const { name, checksum } of applied) {
        const sql = readFileSync(`prisma/migrations/${name}/migration.sql`);
        expect(createHash("sha256").update(sql).digest("hex"), name).toBe(checksum);
      }
    });
  });
});
