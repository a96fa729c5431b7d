import { afterAll, expect, test } from "vitest";
import { fixtureText, keyOf, mirrorOf } from "#lib/server/published/testing/mirror.ts";
import { App } from "#lib/testing/app.ts";
import { serveOnLoopback } from "#lib/testing/loopback-server.ts";

const app = new App();
afterAll(() => app.dispose());

test("the terms come first, a script is not asked, and the list shows what is here", async () => {
  const files = new Map<string, string>();
  const { url } = await serveOnLoopback(mirrorOf(files));
  app.env = { TOMSCOPE_FETCH_MIRROR: url, no_proxy: "*" };

  const failed = await app.cli("fetch", "fantom");
  expect(failed).toMatchObject({ code: 1, stdout: "" });
  expect(failed.stderr).toMatch(/Kim et al\..*evaluation only.*Training +Not allowed.*HTTP 404/s);

  const key = keyOf("fantom", "data/tom_datasets/fantom_long/fantom_long.json");
  files.set(key, fixtureText("benchmarks/fantom-copy.json"));
  const fetched = await app.cli("fetch", "fantom");
  expect(fetched.code).toBe(0);
  expect(fetched.stdout).toMatch(/^fantom: fetched\n {2}dataset \w+ {2}FANToM/);

  const lines = (await app.cli("fetch")).stdout.trim().split("\n");
  expect(lines[0]).toMatch(/^hi-tom-runs .* 10 runs$/);
  expect(lines.filter((line) => line.endsWith("here"))).toEqual([expect.stringMatching(/^fantom/)]);
});
