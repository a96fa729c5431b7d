import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { withDraftFolder } from "./draft-folder.ts";

test("the draft of a killed process is removed, and that of a running one is not", async () => {
  const parent = mkdtempSync(path.join(tmpdir(), "tomscope-draft-"));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const abandoned = `.model.draft-${spawnSync(process.execPath, ["--version"]).pid}-a`;
  const inUse = `.model.draft-${process.ppid}-b`;
  for (const name of [abandoned, inUse]) mkdirSync(path.join(parent, name));

  await withDraftFolder(path.join(parent, "model"), async () => {});

  expect(readdirSync(parent)).toEqual([inUse]);
});
