import { listNames } from "../faults.ts";
import { mapFlag, wordsOfColumn } from "./columns.ts";
import type { TableRecord } from "./table.ts";

const OUTPUT_WORD = /^(?:response|output|completion|generation|prediction|pred|reply|replie)s?$/;
/** As in `response_time` or `gold_output`, which are not what a model wrote. */
const OTHER_WORD = /^(?:id|time|token|length|type|format|score|gold|expected|correct|reference)s?$/;

function namesOutput(name: string): boolean {
  const words = wordsOfColumn(name);
  return (
    words.some((word) => OUTPUT_WORD.test(word)) && !words.some((word) => OTHER_WORD.test(word))
  );
}

/** The columns, or places in a list, that seem to hold what a model wrote. */
export function likelyOutputs({ cells }: TableRecord): string[] {
  return [...cells].flatMap(([name, cell]) => {
    if (!namesOutput(name)) return [];
    if (typeof cell === "string") return [name];
    const isTexts = Array.isArray(cell) && cell.every((one) => typeof one === "string");
    return isTexts ? cell.map((_, index) => `${name}.${index}`) : [];
  });
}

export function unreadOutputsNotice(names: string[]): string {
  return `These columns look like outputs, and were kept as metadata: ${listNames(names)}. Choose one as the output to get a run. For example, add ${mapFlag("output", names[0])}.`;
}
