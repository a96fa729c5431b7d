import { RunTally } from "#lib/query/figures/run-tally.ts";
import type { Rate } from "#lib/schema/rate.ts";
import { sharedFiles } from "#lib/testing/shared-data.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { storyKey } from "#lib/trace/item-keys.ts";
import { rowsIn } from "./rows.ts";
import { percent, table } from "./tables.ts";

function cell({ value, interval, n }: Rate): string {
  if (value === null) return "none";

  const range = interval ? `${percent(interval.low)}–${percent(interval.high)}, ` : "";
  return `${percent(value)}% (${range}n=${n})`;
}

async function lineFor(file: string): Promise<string[]> {
  const tally = new RunTally();
  let name = "";
  for (const row of await rowsIn(file)) {
    tally.add(storyKey(row.story), checkRow(row));
    name = row.runName ?? name;
  }
  const { checks } = tally.summary([]);
  const firstExit = checks?.shortcuts.find((shortcut) => shortcut.name === "first-exit");
  if (!checks || !firstExit) throw new Error(`${name} was not checked.`);
  const { belief, shortcutShare } = checks;
  const rates = [belief.accuracy, belief.genuine, shortcutShare, firstExit.whereItFails.accuracy];
  return [name, ...rates.map(cell)];
}

/** What the checker makes of the published GRPO runs' belief questions. */
export async function runFigures(): Promise<string> {
  const lines = await Promise.all(sharedFiles("traces-hitom-grpo").map(lineFor));
  return table([["Run", "Right", "Genuine", "Shortcut", "Right where first-exit fails"], ...lines]);
}
