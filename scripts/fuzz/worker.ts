import { rmSync } from "node:fs";
import path from "node:path";
import { layCorpus, makeCase } from "./cases.ts";
import { type Outcome, tryFile } from "./trial.ts";

/** What the worker says before a case and after it. */
export type Report = { started: number; description: string } | { outcome: Outcome };

const [folder = "", seed, first] = process.argv.slice(2);
const corpus = await layCorpus(folder);

/** Waits until it is sent, since the next case may never give the process back. */
function report(message: Report): Promise<unknown> {
  return new Promise((sent) => process.send?.(message, sent));
}

for (let number = Number(first); process.connected; number += 1) {
  const target = path.join(folder, `case-${number}`);
  const file = await makeCase(corpus, Number(seed), number, target);
  const { name, map, sheet, delimiter, model, encoding } = file;
  const options = JSON.stringify({ map, sheet, delimiter, model, encoding });
  await report({ started: number, description: `${target}, as ${name} with ${options}` });
  const outcome = await tryFile(file, path.join(folder, "export"));
  if (!("detail" in outcome)) rmSync(target);
  await report({ outcome });
}
