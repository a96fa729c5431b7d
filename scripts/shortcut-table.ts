// Prints the table in docs/experiments.md, for each seed: npx tsx scripts/shortcut-table.ts 1

import { generateRows } from "#lib/generate/generate-rows.ts";
import { type BestShortcut, bestShortcuts, SLICES } from "#lib/generate/testing/shortcut-rates.ts";
import { percentInTenths } from "#lib/text/wording.ts";

const STORIES = 500;

function describe({ rate, name, rows }: BestShortcut): string {
  return `${percentInTenths(rate)} \`${name}\` (${rows})`;
}

console.log("| Seed | Rows | Order 1 | Order 2 | Order 3 | Order 4 |");
console.log("| --- | --- | --- | --- | --- | --- |");
for (const seed of process.argv.slice(2).map(Number)) {
  const best = bestShortcuts(generateRows({ stories: STORIES, seed }));
  for (const slice of Object.keys(SLICES)) {
    const cells = best.filter((it) => it.slice === slice).map(describe);
    console.log(`| ${[seed, slice, ...cells].join(" | ")} |`);
  }
}
