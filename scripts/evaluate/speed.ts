import { cpus } from "node:os";
import { callOf } from "#lib/schema/call.ts";
import type { Row } from "#lib/schema/row.ts";
import { median } from "#lib/stats/median.ts";
import { sharedFiles } from "#lib/testing/shared-data.ts";
import { formatCount } from "#lib/text/wording.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { rowsIn } from "./rows.ts";

const PASSES = 7;
const STEP_COUNTS = [1000, 10_000, 100_000];

/** The median time of a few passes, after as many to let the compiler settle. */
function milliseconds(work: (pass: number) => void, passes = PASSES): number {
  const times = Array.from({ length: 2 * passes }, (_, pass) => {
    const start = performance.now();
    work(pass);
    return performance.now() - start;
  });
  return median(times.slice(passes)) ?? Number.NaN;
}

async function publishedRows(): Promise<Row[]> {
  return (await Promise.all(sharedFiles("traces-hitom").map(rowsIn))).flat();
}

/** Trailing spaces make each story new to every cache, and change nothing else. */
function withNewStory(row: Row, number: number): Row {
  const spaces = number.toString(2).replaceAll("0", " ").replaceAll("1", "\t");
  return { ...row, story: row.story + spaces };
}

function longTrace(row: Row, steps: number): Row {
  const texts = checkRow(row).steps.map(({ text }) => text);
  const lines = Array.from({ length: steps }, (_, at) => `${texts[at % texts.length]} (${at})`);
  return { ...row, calls: [callOf(`<think>${lines.join("\n")}</think><answer>x</answer>`)] };
}

/** How fast `checkRow` reads, grades and checks, in this one thread. */
export async function speedFigures(): Promise<string> {
  const rows = await publishedRows();
  const perSecond = (vary: (row: Row, number: number) => Row): string => {
    const time = milliseconds((pass) => {
      for (const [index, row] of rows.entries())
        checkRow(vary(row, pass * rows.length + index + 1));
    });
    return `${formatCount((1000 * rows.length) / time)} traces a second`;
  };
  const sample = rows.find((row) => (row.model ?? "").startsWith("gpt-4o-2")) as Row;
  const byLength = STEP_COUNTS.map((steps) => {
    const long = longTrace(sample, steps);
    const perStep = (1000 * milliseconds(() => checkRow(long), 1)) / steps;
    return `| One trace of ${formatCount(steps)} steps | ${perStep.toFixed(0)} µs a step |`;
  });
  return [
    `| On one core of ${cpus()[0]?.model.trim()}, Node ${process.versions.node} | Speed |`,
    "|---|---|",
    `| The ${formatCount(rows.length)} published Hi-ToM traces | ${perSecond((row) => row)} |`,
    `| The same, with every story read anew | ${perSecond(withNewStory)} |`,
    ...byLength,
  ].join("\n");
}
