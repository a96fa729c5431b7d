import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { OPERATIONS } from "#lib/schema/operations.ts";
import { openStore } from "#lib/server/store/store.ts";
import { App } from "#lib/testing/app.ts";
import { runRows } from "#lib/testing/rows.ts";
import { Caller, ownersLink, serveWithSignIn, WITH_SIGN_IN } from "#lib/testing/signed-in.ts";

const app = new App();
const stranger = new Caller(app);
let owner: Caller;
let study: string;
let traceId: string;

async function openStudy(name: string) {
  const request = { name, filter: "", leaveOut: [], size: 2 };
  return (await owner.workbench.createStudy(request)).id;
}

const inviteTo = (id: string) => owner.workbench.createInvite({ role: "annotator", study: id });
const roleOf = async (caller: Caller) => (await caller.workbench.getViewer()).role;
const tokenIn = (link: string) => link.split("/").at(-1);
const personNamed = async (name: string) =>
  (await owner.workbench.listPeople()).find((person) => person.name === name);
const linkFor = async (name: string) =>
  (await owner.workbench.createSignInLink((await personNamed(name)).id)).url;

beforeAll(async () => {
  app.env = { USER: "Lead" };
  const { runs } = await app.import("a.jsonl", runRows("tracker"));
  traceId = `${runs[0].id}-1`;
  owner = await serveWithSignIn(app);
  study = await openStudy("First");
});
afterAll(() => app.dispose());

describe("every route and page on disk", () => {
  const files = readdirSync("app", { recursive: true, encoding: "utf8" }).map((file) =>
    file.replaceAll(path.sep, "/"),
  );
  const addressOf = (file: string) => `/${path.posix.dirname(file)}`;
  const pages = files.filter((file) => /(^|\/)page\.tsx$/.test(file)).map(addressOf);
  const routes = files
    .filter((file) => /(^|\/)route\.ts$/.test(file))
    .flatMap((file) => {
      const source = readFileSync(path.join("app", file), "utf8");
      const methods = new Set(source.match(/\b(GET|POST|PUT|PATCH|DELETE)\b/g));
      return Array.from(methods, (method) => `${method} ${addressOf(file)}`);
    });
  const everything = [...routes, ...pages.map((page) => `GET ${page}`)].sort();

  // Written out here, and not read from the app, so that opening a route takes two changes.
  const FOR_ANYONE = [
    "GET /api/v1/viewer",
    "GET /api/v1/join/[id]",
    "POST /api/v1/join/[id]",
    "DELETE /api/v1/session",
    "GET /join/[token]",
    "GET /sign-in",
  ];
  const FOR_ANNOTATORS = [
    "GET /api/v1/queues",
    "GET /api/v1/queues/[id]",
    "POST /api/v1/queues/[id]",
    "PUT /api/v1/assignments/[id]/label",
    "POST /api/v1/assignments/[id]/skip",
    "GET /annotate/[id]",
  ];
  const FOR_WORKERS = [
    "GET /api/v1/worker-queue",
    "GET /api/v1/chunks/[id]",
    "PUT /api/v1/chunks/[id]",
  ];
  const READ_BY_OWNER_ONLY = [
    "GET /api/v1/invites",
    "GET /api/v1/people",
    "GET /api/v1/tokens",
    "GET /api/v1/jobs/[id]",
    "GET /api/v1/uploads/[id]",
    "GET /api/v1/uploads/[id]/sample",
    "GET /api/v1/models",
    "GET /api/v1/runs/[id]/deletion",
    "GET /api/v1/datasets/[id]/deletion",
    "GET /api/v1/studies/[id]/deletion",
    "GET /api/v1/demo/deletion",
    "GET /api/v1/published",
    "GET /api/v1/shares",
    "GET /api/v1/shares/[id]",
    "GET /api/v1/shares/[id]/download",
    "GET /api/v1/browser-model",
    "GET /api/v1/browser-model/file",
    "GET /api/v1/runs/[id]/model",
    "GET /api/v1/runs/[id]/twins",
    "GET /access",
    "GET /playground",
    "GET /studies/new",
  ];
  const annotators = [...FOR_ANYONE, ...FOR_ANNOTATORS, "GET /annotate"];
  const viewers = everything.filter(
    (entry) =>
      FOR_ANYONE.includes(entry) ||
      (entry.startsWith("GET") &&
        ![...FOR_ANNOTATORS, ...FOR_WORKERS, ...READ_BY_OWNER_ONLY].includes(entry)),
  );

  async function revokedAnnotator() {
    const { id, url } = await inviteTo(study);
    const caller = await stranger.open(url, "Gone");
    await owner.workbench.revokeInvite(id);
    return caller;
  }

  async function revokedToken() {
    const caller = await owner.token({ name: "old", role: "owner" });
    await owner.workbench.revokeToken((await owner.workbench.listTokens()).at(-1).id);
    return caller;
  }

  async function claimant() {
    const claim = encodeURIComponent(JSON.stringify(await owner.workbench.getViewer()));
    return new Caller(app, { "x-tomscope-viewer": claim });
  }

  /** No write is given a body, and no id names what it could change. */
  async function outcome(caller: Caller, entry: string) {
    const [method, pattern] = entry.split(" ");
    const isPage = !pattern.startsWith("/api/");
    const id = pattern.includes("/queues/") ? study : "x";
    const reply = await caller.fetch(pattern.replace(/\[\w+\]/, id), { method });
    const text = await reply.text();
    if ([401, 403].includes(reply.status)) {
      if (isPage) expect(text, entry).toContain("<title>Sign in");
      return reply.status;
    }
    const isServed = isPage ? reply.ok : reply.status < 500 && !text.includes("no such route");
    return isServed ? "admitted" : `failed with ${reply.status}`;
  }

  test("are found", () => {
    expect(routes).toHaveLength(Object.keys(OPERATIONS).length);
    expect(everything).toEqual(expect.arrayContaining([...annotators, ...READ_BY_OWNER_ONLY]));
  });

  test.each([
    ["a stranger", () => stranger, FOR_ANYONE, 401],
    ["a stranger who claims to be the owner", claimant, FOR_ANYONE, 401],
    ["a revoked annotator", revokedAnnotator, FOR_ANYONE, 401],
    ["a revoked token", revokedToken, FOR_ANYONE, 401],
    [
      "a worker",
      () => owner.token({ name: "Rack", role: "worker" }),
      [...FOR_ANYONE, ...FOR_WORKERS],
      403,
    ],
    ["an annotator", () => owner.invite("Walker", { role: "annotator", study }), annotators, 403],
    [
      "an annotator's token",
      () => owner.token({ name: "Bot", role: "annotator", study }),
      annotators,
      403,
    ],
    ["a viewer", () => owner.invite("Reader", { role: "viewer" }), viewers, 403],
    ["a viewer's token", () => owner.token({ name: "plots", role: "viewer" }), viewers, 403],
    ["the owner", async () => stranger.open(await linkFor("Lead")), everything, null],
  ])("are open to %s only as far as is meant", async (_, arrive, open, refusal) => {
    const caller = await arrive();
    const signOut = "DELETE /api/v1/session";
    const seen = {};
    const meant = {};
    for (const entry of [...everything.filter((one) => one !== signOut), signOut]) {
      seen[entry] = await outcome(caller, entry);
      meant[entry] = open.includes(entry) ? "admitted" : refusal;
    }
    expect(seen).toEqual(meant);
  });

  test.each([
    "/demo/recorded.jsonl.gz",
    "/api/auth/get-session",
    "/api/v1/start-session",
    "/_next/image",
  ])("%s, which declares nothing, is refused", async (address) => {
    expect((await stranger.fetch(address)).status).toBe(401);
    expect((await owner.fetch(address)).status).toBe(404);
  });

  test("replies are kept out of a proxy's cache", async () => {
    const replies = [owner.fetch("/runs"), owner.fetch("/api/v1/runs"), stranger.fetch("/runs")];
    for (const { headers } of await Promise.all(replies)) {
      expect(headers.get("cache-control")).toContain("no-store");
    }
  });
});

describe("an invite", () => {
  test("survives being previewed, and lets a team in under their own names", async () => {
    const { url } = await inviteTo(study);
    expect(url).toMatch(/^http:\/\/tom\.example\/join\//);
    await stranger.fetch(new URL(url).pathname);
    await stranger.workbench.getOffer(tokenIn(url));
    for (const annotator of ["Ada", "Bo"]) {
      const { workbench } = await stranger.open(url, annotator);
      expect(await workbench.getViewer()).toMatchObject({ annotator, studies: [study] });
    }
  });

  test("gives nobody the name of a person, the owner, a token or a label's author", async () => {
    const { url } = await inviteTo(study);
    await stranger.open(url, "Cy");
    await owner.token({ name: "Judge", role: "annotator", study });
    await owner.workbench.putLabel(traceId, { label: "gap", annotator: "Colleague" });
    for (const name of [" CY ", "lead", "Owner", "judge", "colleague"]) {
      await expect(stranger.open(url, name), name).rejects.toThrow("is taken");
    }
    await expect(owner.token({ name: "cy", role: "annotator", study })).rejects.toThrow("is taken");
  });

  test("gives a name to one of those who ask for it at once", async () => {
    const { url } = await inviteTo(study);
    const tries = await Promise.allSettled(["Di", "di", "DI"].map((n) => stranger.open(url, n)));
    const refusals = tries.filter(({ status }) => status === "rejected");
    expect(refusals.map(({ reason }) => /is taken/.test(reason.message))).toEqual([true, true]);
  });

  test("adds its study to somebody who has joined, and revoking takes only that away", async () => {
    const eve = await owner.invite("Eve", { role: "annotator", study });
    const second = await inviteTo(await openStudy("Second"));
    await eve.open(second.url);
    expect((await eve.workbench.getViewer()).studies).toHaveLength(2);
    await owner.workbench.revokeInvite(second.id);
    expect((await eve.workbench.getViewer()).studies).toEqual([study]);
    await expect(eve.open(second.url)).rejects.toThrow("revoked");
  });

  test("needs its whole link", async () => {
    const { id, url } = await inviteTo(study);
    for (const token of [id, `${id}-`, tokenIn(url).slice(0, -1)]) {
      await expect(stranger.workbench.getOffer(token)).rejects.toMatchObject({ code: "not-found" });
    }
  });

  test.each([{ role: "owner" }, { role: "annotator" }, { role: "viewer", study: "x" }])(
    "cannot be made for %j",
    (request) =>
      expect(owner.workbench.createInvite(request)).rejects.toMatchObject({
        code: "invalid-request",
      }),
  );
});

describe("a person", () => {
  test("comes back on another device by a link that works once", async () => {
    const laptop = await owner.invite("Flo", { role: "annotator", study });
    const earlier = await linkFor("Flo");
    const link = await linkFor("Flo");
    await stranger.workbench.getOffer(tokenIn(link));
    const tablet = await stranger.open(link, "Somebody else");
    expect(await tablet.workbench.getViewer()).toEqual(await laptop.workbench.getViewer());
    await expect(stranger.open(link)).rejects.toThrow("was used");
    await expect(stranger.open(earlier)).rejects.toThrow("was used");
  });

  test("cannot come back by a link that has expired", async () => {
    const link = await linkFor("Lead");
    const store = openStore(app.data);
    await store.write((tx) => tx.signInLink.updateMany({ data: { expiresAt: new Date(0) } }));
    await store.close();
    await expect(stranger.open(link)).rejects.toThrow("expired");
  });

  test("who is removed loses their sessions and links, and their teammate does not", async () => {
    const { url } = await inviteTo(study);
    const [gus, hal] = [await stranger.open(url, "Gus"), await stranger.open(url, "Hal")];
    const link = await linkFor("Gus");
    await owner.workbench.removePerson((await personNamed("Gus")).id);
    expect([await roleOf(gus), await roleOf(hal)]).toEqual([null, "annotator"]);
    await expect(stranger.open(link)).rejects.toThrow("revoked");
    await expect(gus.open(url, "Gus")).rejects.toThrow("is taken");
  });

  test("who signs out leaves a cookie that is worth nothing", async () => {
    const ivy = await owner.invite("Ivy", { role: "viewer" });
    await ivy.workbench.signOut();
    expect(await roleOf(ivy)).toBeNull();
  });

  test("labels under their own name, whatever they send", async () => {
    const { workbench } = await owner.invite("Jo", { role: "annotator", study });
    const [held] = (await workbench.fillQueue(study, 1)).held;
    await workbench.labelAssignment(held.id, { label: "gap", annotator: "Ada" });
    const store = openStore(app.data);
    const labels = await store.read.labelRevision.findMany({ where: { study } });
    await store.close();
    expect(labels.map(({ annotator }) => annotator)).toEqual(["Jo"]);
  });
});

test("the store and its archive hold nothing that lets anybody in", async () => {
  const { token } = await owner.workbench.createToken({ name: "nightly", role: "owner" });
  const links = [(await inviteTo(study)).url, await linkFor("Lead")];
  const secretFile = path.join(app.data, "secret");
  const [, signature] = decodeURIComponent(owner.cookies[0].value).split(".");
  const secrets = [token, signature, readFileSync(secretFile, "utf8"), ...links.map(tokenIn)];
  const stored = ["tomscope.db", "tomscope.db-wal"]
    .map((file) => readFileSync(path.join(app.data, file), "latin1"))
    .join();
  const archive = await (await owner.fetch("/api/v1/export?format=archive")).text();
  expect(stored).toContain("nightly");
  expect(archive).toContain("marble");
  expect(secrets.filter((one) => stored.includes(one) || archive.includes(one))).toEqual([]);
  expect(statSync(secretFile).mode & 0o077).toBe(0);
});

test("sessions, tokens and invites survive a restart, and the owner gets a new link", async () => {
  const { url } = await inviteTo(study);
  const script = await owner.token({ name: "trainer", role: "owner" });
  await app.killServer();
  await app.serve(WITH_SIGN_IN);
  const again = await stranger.open(await ownersLink(app));
  const roles = [owner, script, again, await stranger.open(url, "Kit")].map(roleOf);
  expect(await Promise.all(roles)).toEqual(["owner", "owner", "owner", "annotator"]);
});

test("on plain loopback, nobody whose access has ended becomes the owner", async () => {
  await app.killServer();
  await app.serve();
  expect(await roleOf(stranger)).toBe("owner");
  const { id, url } = await inviteTo(study);
  const lu = await stranger.open(url, "Lu");
  expect((await lu.fetch("/api/v1/runs")).status).toBe(403);

  await owner.workbench.revokeInvite(id);
  const unknownToken = new Caller(app, { authorization: "Bearer tomscope_unknown" });
  expect([await roleOf(lu), await roleOf(unknownToken)]).toEqual([null, null]);
  await lu.open((await inviteTo(study)).url);
  expect(await lu.workbench.getViewer()).toMatchObject({ role: "annotator", annotator: "Lu" });

  await owner.workbench.removePerson((await personNamed("Lu")).id);
  expect(await roleOf(lu)).toBeNull();
});
