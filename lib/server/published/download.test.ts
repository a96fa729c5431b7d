import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { RequestListener } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { serveOnLoopback } from "#lib/testing/loopback-server.ts";
import { DOWNLOAD_LIMITS, download } from "./download.ts";

const folder = mkdtempSync(path.join(tmpdir(), "tomscope-download-"));
const destination = path.join(folder, "a b.csv");
const LIMITS = { ...DOWNLOAD_LIMITS, firstPauseMs: 1 };
const CONTENT = "story,question\nAda left.,Where?\n";

beforeEach(() => void vi.stubEnv("no_proxy", "*"));
afterEach(() => void vi.unstubAllEnvs());
afterAll(() => rmSync(folder, { recursive: true }));

function get(origin: string, limits = {}, signal = new AbortController().signal) {
  const url = new URL(`${origin}/a%20b.csv`);
  return download({ url, destination, signal, onBytes: () => {} }, { ...LIMITS, ...limits });
}

/** The last reply repeats. */
async function serveInTurn(...replies: RequestListener[]) {
  const seen = { requests: 0 };
  const { url } = await serveOnLoopback((request, response) => {
    (replies[seen.requests] ?? replies.at(-1))(request, response);
    seen.requests += 1;
  });
  return { url, seen };
}

function reply(status: number, body = ""): RequestListener {
  return (_, response) => response.writeHead(status).end(body);
}

const cutShort: RequestListener = (_, response) => {
  response.writeHead(200, { "content-length": 5000 });
  response.write("x".repeat(1200), () => response.socket.end());
};

test("passing faults are tried again, and leave nothing of themselves in the file", async () => {
  const { url } = await serveInTurn(reply(503), cutShort, reply(200, CONTENT));
  await get(url);
  expect(readFileSync(destination, "utf8")).toBe(CONTENT);
});

test("a redirect is followed", async () => {
  const moved: RequestListener = (_, response) => response.writeHead(302, { location: "/b" }).end();
  await get((await serveInTurn(moved, reply(200, "moved"))).url);
  expect(readFileSync(destination, "utf8")).toBe("moved");
});

test.each<[string, RequestListener, RegExp, number]>([
  ["a missing file", reply(404), /no file at http:.*a%20b\.csv \(HTTP 404\)/, 1],
  ["a refusal", reply(403), /was refused \(HTTP 403\)/, 1],
  ["a rate limit", reply(429), /cannot send a b\.csv now \(HTTP 429\)/, 3],
  ["a file cut short", cutShort, /a b\.csv was cut short/, 3],
  ["a sign-in page", reply(200, "\uFEFF\n<!DOCTYPE html><p>Sign in"), /sent a web page/, 1],
  ["an LFS pointer", reply(200, "version https://git-lfs.github.com/spec/v1\n"), /Git LFS/, 1],
])("%s is explained", async (_, listener, message, tries) => {
  const { url, seen } = await serveInTurn(listener);
  await expect(get(url)).rejects.toThrow(message);
  expect(seen.requests).toBe(tries);
});

test("a server that is gone is explained", async () => {
  const { url, stop } = await serveOnLoopback(reply(200));
  stop();
  await expect(get(url)).rejects.toThrow(/cannot be reached \(.*ECONNREFUSED.*online/);
});

test.each<[string, RequestListener]>([
  [
    "announces its size",
    (_, response) => response.writeHead(200, { "content-length": 101 }).write("x"),
  ],
  ["does not", (_, response) => response.write("x".repeat(101))],
])("a file over the limit is refused before its end, if it %s", async (_, listener) => {
  const { url } = await serveInTurn(listener);
  await expect(get(url, { maxBytes: 100 })).rejects.toMatchObject({ code: "too-large" });
});

test("silence ends a download, before the reply or within it", async () => {
  const silences: RequestListener[] = [() => {}, (_, response) => response.write("story")];
  await Promise.all(
    silences.map(async (listener) => {
      const { url } = await serveInTurn(listener);
      await expect(get(url, { stallMs: 100, tries: 1 })).rejects.toThrow("sent nothing of a b.csv");
    }),
  );
});

test("a download that is stopped is not tried again", async () => {
  const stop = new AbortController();
  const { url, seen } = await serveInTurn((_, response) => response.write("s", () => stop.abort()));
  await expect(get(url, {}, stop.signal)).rejects.toMatchObject({ name: "AbortError" });
  expect(seen.requests).toBe(1);
});

test("a proxy from the environment is used", async () => {
  const proxy = await serveInTurn(reply(200, CONTENT));
  vi.stubEnv("no_proxy", "");
  vi.stubEnv("http_proxy", proxy.url);
  await get("http://mirror.invalid");
  expect(proxy.seen.requests).toBe(1);
});
