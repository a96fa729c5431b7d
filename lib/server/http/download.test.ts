import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { downloadReply } from "./download.ts";

async function* nothing(): AsyncIterable<string> {}

test.for([
  ["Qwen2.5 0.5B · rules", 'filename="Qwen2.5-0.5B-rules-records.csv"'],
  ['../a"; filename="b.exe\r\nX: y', 'filename="a-filename-b.exe-X-y-records.csv"'],
  ["=+\0\uD83D", 'filename="tomscope-records.csv"'],
  ["灯 é", `filename="_-_-records.csv"; filename*=UTF-8''%E7%81%AF-%C3%A9-records.csv`],
])("a download of %j has a name that stays text", ([name, expected]) => {
  const { headers } = downloadReply(nothing(), "csv", name);
  expect(headers.get("content-disposition")).toBe(`attachment; ${expected}`);
});

test("a download reads little ahead of a slow client, and stops when it leaves", async () => {
  let made = 0;
  let isClosed = false;
  async function* endless(): AsyncIterable<string> {
    try {
      for (; ; made += 1) yield "x".repeat(10_000);
    } finally {
      isClosed = true;
    }
  }
  const reader = downloadReply(endless(), "jsonl").body?.getReader();
  await reader?.read();
  for (let turn = 0; turn < 50; turn += 1) await nextTurn();
  expect(made).toBeLessThan(30);
  await reader?.cancel();
  expect(isClosed).toBe(true);
});
