import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { App } from "#lib/testing/app.ts";
import { saveRandomModel } from "#lib/testing/random-model.ts";
import { ITEMS, runRows } from "#lib/testing/rows.ts";
import { TEST_MODEL } from "#lib/testing/test-model.ts";

const SLOW = { timeout: 400_000 };
const run = promisify(execFile);

// It downloads a gigabyte of packages, which `npm test` at a desk should not.
describe.runIf(process.env.CI)("the tarball, installed outside the checkout", SLOW, () => {
  const app = new App();
  const installed = path.join(app.folder, "node_modules", "tomscope");
  let packed: { filename: string; size: number; files: { path: string }[] };

  beforeAll(async () => {
    const pack = ["pack", "--json", "--ignore-scripts", "--pack-destination", app.folder];
    [packed] = JSON.parse((await run("npm", pack)).stdout);
    app.file("package.json", "{}");
    // Without the settings that npm hands down from the checkout.
    const plain = Object.entries(process.env).filter(([name]) => !name.startsWith("npm_"));
    await run("npm", ["install", "--prefer-offline", "--no-audit", `./${packed.filename}`], {
      cwd: app.folder,
      env: { ...Object.fromEntries(plain), ONNXRUNTIME_NODE_INSTALL: "skip" },
    });
    app.command = [path.join(app.folder, "node_modules", ".bin", "tomscope")];
  }, SLOW.timeout);
  afterAll(() => app.dispose());

  test("holds no tests, caches or weights", () => {
    const stray = /\.test\.|fixtures|\.next\/cache|__pycache__|\.(onnx|safetensors|db)$/;
    expect(packed.files.map((file) => file.path).filter((name) => stray.test(name))).toEqual([]);
    expect(packed.size).toBeLessThan(25_000_000);
  });

  test("is what npx runs", async () => {
    const { stdout } = await run("npx", ["--no", "--", "tomscope", "--help"], { cwd: app.folder });
    expect(stdout).toContain("Usage: tomscope");
  });

  test("serves the demo, with the scripts and styles of its pages", async () => {
    await app.serve([]);
    expect(await app.source.listTours()).not.toEqual([]);
    const page = await (await fetch(`${app.url}/traces`)).text();
    const assets = new Set(page.match(/\/_next\/static\/[^"\\]+\.(js|css)/g));
    expect(assets.size).toBeGreaterThan(0);
    for (const asset of assets) expect((await fetch(app.url + asset)).status, asset).toBe(200);
    expect((await fetch(`${app.url}/api/v1/openapi.json`)).status).toBe(200);
  });

  test("has the packages of all that is loaded only on first use", async () => {
    const parts = readdirSync(path.join(installed, "dist")).filter((name) =>
      /-[A-Z0-9]{8}\.js$/.test(name),
    );
    expect(parts).not.toEqual([]);
    const script = parts.map((name) => `await import("./dist/${name}");`).join("");
    const loading = run(process.execPath, ["--input-type=module", "-e", script], {
      cwd: installed,
    });
    await expect(loading).resolves.toBeDefined();
  });

  test("imports a file and shares it", async () => {
    const { runs } = await app.import("mine.jsonl", runRows("tracker"));
    await app.output("share", "--run", runs[0].id, "--out", "site");
    expect(existsSync(path.join(app.folder, "site", "index.html"))).toBe(true);
  });

  test("runs a model", async () => {
    const [{ id }] = await app.records(
      ...["run", "--model", TEST_MODEL, "--strategy", "direct", "--json"],
      ...["--dataset", app.file("items.jsonl", ITEMS), "--limit", "1", "--max-tokens", "4"],
    );
    expect(await app.records("export", "--run", id)).toMatchObject([
      { output: expect.stringMatching(/\w/) },
    ]);
  });

  test("trains with its own Python files", async () => {
    const small = path.join(app.folder, "small");
    await saveRandomModel(small, "teachable");
    const stories = await app.records("generate", "--stories", "20", "--no-twins");
    const [training] = await app.records(
      ...["train", "--model", small, "--method", "sft", "--cpu", "--json"],
      ...["--dataset", app.file("stories.jsonl", stories), "--steps", "1", "--batch", "1"],
      ...["--validation-items", "1", "--max-tokens", "8"],
    );
    expect(training).toMatchObject({ step: 1, isFinished: true });
  });
});
