import type { ServerResponse } from "node:http";
import { expect, test } from "vitest";
import { createLiveSource } from "#lib/client/live-source.ts";
import { serveOnLoopback } from "#lib/testing/loopback-server.ts";
import { patiently } from "./patiently.ts";

async function reportTo(replies: ((response: ServerResponse) => unknown)[]) {
  const { url } = await serveOnLoopback((_, response) => replies.shift()(response));
  const server = createLiveSource(url).workbench;
  return patiently(() => server.reportTraining("id", { attempt: 1 }));
}

test("a report outlasts a proxy's error, its page, and replies that break off", async () => {
  const reply = await reportTo([
    (response) => response.writeHead(502).end("Bad gateway"),
    (response) => response.end("<h1>Reconnecting</h1>"),
    (response) => response.write('{"sto', () => response.destroy()),
    (response) => response.end('{"stop": true}'),
  ]);
  expect(reply).toEqual({ stop: true });
});

test("a report that the app refuses is not sent again", async () => {
  const error = { code: "conflict", message: "Another trainer has taken this training over." };
  const reply = reportTo([
    (response) => response.writeHead(409).end(JSON.stringify({ error })),
    (response) => response.end('{"stop": false}'),
  ]);
  await expect(reply).rejects.toMatchObject(error);
});
