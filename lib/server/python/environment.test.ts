import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { pinnedPython } from "./environment.ts";

let folder: string;

beforeEach(() => {
  // A shell would stumble over this name.
  folder = mkdtempSync(path.join(tmpdir(), "tomscope it's $HOME; "));
  vi.stubEnv("TOMSCOPE_CACHE", folder);
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function pins(text: string): string {
  const file = path.join(folder, "requirements.txt");
  writeFileSync(file, `--no-index\n${text}\n`);
  return file;
}

function environments(): string[] {
  return readdirSync(path.join(folder, "python"));
}

test("an environment is set up once, and works where it was moved to", async () => {
  const python = await pinnedPython(pins("pip"));
  const prefix = execFileSync(python, ["-c", "import pip, sys; print(sys.prefix)"]).toString();
  expect(path.basename(prefix.trim())).toBe(environments()[0]);

  vi.stubEnv("TOMSCOPE_PYTHON", path.join(folder, "no-python"));
  expect(await pinnedPython(pins("pip"))).toBe(python);
  await expect(pinnedPython(pins("pip # other pins"))).rejects.toThrow(/no-python\) does not run/);
});

test("a failed install leaves nothing that could pass for an environment", async () => {
  await expect(pinnedPython(pins("absent==1"))).rejects.toThrow(/pip could not install/);
  expect(environments()).toEqual([]);
});

test("an index that cannot be reached is put down to the network", async () => {
  const host = createServer().listen(0, "127.0.0.1");
  await once(host, "listening");
  const { port } = host.address();
  await once(host.close(), "close");
  vi.stubEnv("PIP_RETRIES", "1");
  const file = path.join(folder, "requirements.txt");
  writeFileSync(file, `--index-url http://127.0.0.1:${port}/\nabsent==1\n`);
  await expect(pinnedPython(file)).rejects.toThrow(/Check that you are online/);
});

test("a cancelled set-up leaves nothing", async () => {
  const setUp = pinnedPython(pins("pip"), AbortSignal.abort());
  await expect(setUp).rejects.toMatchObject({ code: "cancelled" });
  expect(environments()).toEqual([]);
});

test.skipIf(process.platform === "win32")("a Python that is too old is named", async () => {
  const old = path.join(folder, "old-python");
  writeFileSync(old, "#!/bin/sh\necho Python 3.9.6\n", { mode: 0o755 });
  vi.stubEnv("TOMSCOPE_PYTHON", old);
  await expect(pinnedPython(pins("pip"))).rejects.toThrow(/3\.11 or newer.*old-python is 3\.9/);
});
