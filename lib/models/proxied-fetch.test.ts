import { afterEach, expect, it, vi } from "vitest";
import { serveOnLoopback } from "#lib/testing/loopback-server.ts";
import { proxiedFetch } from "./proxied-fetch.ts";

afterEach(() => vi.unstubAllEnvs());

/** It answers by itself, and passes nothing on. */
async function startProxy(): Promise<void> {
  const proxy = await serveOnLoopback(({ url }, response) => response.end(`proxied ${url}`));
  vi.stubEnv("http_proxy", proxy.url);
  vi.stubEnv("no_proxy", "");
}

async function textAt(url: string, silenceMs = 5000): Promise<string> {
  const send = await proxiedFetch(url, silenceMs);
  return (await send(url)).text();
}

it("reaches another host through the proxy", async () => {
  await startProxy();
  expect(await textAt("http://lab.invalid/v1")).toBe("proxied http://lab.invalid/v1");
});

it("reaches this machine without it", async () => {
  await startProxy();
  const server = await serveOnLoopback((_, response) => response.end("direct"));
  expect(await textAt(server.url)).toBe("direct");
});

it("does not repeat a proxy's address that is wrong", async () => {
  vi.stubEnv("http_proxy", "me:secret@:80");
  await expect(proxiedFetch("http://lab.invalid", 1)).rejects.toThrow(
    /^HTTPS_PROXY or HTTP_PROXY is no address\. Write it as http:\/\/HOST:PORT\.$/,
  );
});

it("gives up on a reply that falls silent", async () => {
  const server = await serveOnLoopback((_, response) => response.write("Half"));
  await expect(textAt(server.url, 100)).rejects.toMatchObject({
    cause: { code: "UND_ERR_BODY_TIMEOUT" },
  });
});
