// Usage: npm run evaluate [-- SECTION...]. Measures the checker on the public data, and rewrites the figures in
// docs/checking.md between their markers. It is bundled as the product is, since running it through
// a TypeScript loader would slow the code that it times.

import { readFileSync, writeFileSync } from "node:fs";
import { hasSharedData, sharedPath } from "#lib/testing/shared-data.ts";
import { conversationFigures } from "./evaluate/conversations.ts";
import { engineFigures } from "./evaluate/engine.ts";
import { ruleFigures } from "./evaluate/rules.ts";
import { runFigures } from "./evaluate/runs.ts";
import { speedFigures } from "./evaluate/speed.ts";
import { verdictFigures } from "./evaluate/verdicts.ts";

const PAGE = "docs/checking.md";
// Speed goes first, while the process has nothing else in memory.
const SECTIONS = {
  speed: speedFigures,
  engine: engineFigures,
  verdicts: verdictFigures,
  rules: ruleFigures,
  runs: runFigures,
  conversations: conversationFigures,
};

if (!hasSharedData) throw new Error(`The benchmarks are not in ${sharedPath("data")}.`);

const chosen = process.argv.slice(2);
let page = readFileSync(PAGE, "utf8");
for (const [name, measure] of Object.entries(SECTIONS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  console.error(`Measuring ${name}…`);
  const figures = (await measure()).trim();
  console.log(`${figures}\n`);
  const block = new RegExp(`(?<=<!-- ${name} -->\n)[^]*?(?=<!-- /${name} -->)`);
  page = page.replace(block, () => `\n${figures}\n\n`);
}
writeFileSync(PAGE, page);
