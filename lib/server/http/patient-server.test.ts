import { once } from "node:events";
import { request } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { createPatientServer } from "./patient-server.ts";

const STALLED_MS = 500;

async function startPost(replyAfterMs = 0) {
  const server = createPatientServer(STALLED_MS).on("request", async (incoming, response) => {
    const body = await text(incoming).catch(() => "");
    await sleep(replyAfterMs);
    response.end(body);
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const post = request({ host: "127.0.0.1", port, method: "POST", agent: false });
  return { server, post, reply: once(post, "response").then(([response]) => text(response)) };
}

test("a body that keeps arriving goes on, and its reply may be slow", async () => {
  const { server, post, reply } = await startPost(STALLED_MS * 1.2);
  expect(server).toMatchObject({ requestTimeout: 0, headersTimeout: 60_000 });
  for (let sent = 0; sent < 30; sent++) {
    post.write("a");
    await sleep(STALLED_MS / 25);
  }
  post.end();
  expect(await reply).toBe("a".repeat(30));
});

test("a body that stalls is ended", async () => {
  const { post, reply } = await startPost();
  post.write("a");
  await expect(reply).rejects.toMatchObject({ code: "ECONNRESET" });
});
