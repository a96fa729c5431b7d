import path from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "#lib/formats/testing/files.ts";
import { layCorpus, makeCase } from "./cases.ts";
import { type Outcome, tryFile } from "./trial.ts";

const CASES_PER_SAMPLE = 2;

test("damaged fixtures are read or refused, and what is read survives export and import", async () => {
  const corpus = await layCorpus(scratchFolder);
  const outcomes: Outcome[] = [];
  for (let number = 0; number < corpus.samples.length * CASES_PER_SAMPLE; number += 1) {
    const file = await makeCase(corpus, 1, number, path.join(scratchFolder, `case-${number}`));
    outcomes.push(await tryFile(file, path.join(scratchFolder, "export")));
  }
  expect(outcomes.filter((outcome) => "detail" in outcome)).toEqual([]);
  expect(new Set(outcomes.map(({ kind }) => kind))).toEqual(new Set(["read", "refused"]));
});
