import { type Place, quote, recordTooLarge, tooManyColumns } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { MAX_COLUMNS, MAX_RECORD_BYTES } from "../limits.ts";
import type { Notices } from "../notices.ts";
import type { GridRow } from "../table/grid.ts";
import { timeText } from "./dates.ts";
import { richText, type SharedTexts } from "./shared-texts.ts";
import { isTrue, type Sheet, type Workbook } from "./workbook.ts";
import { childOf, damagedWorkbook, readElements, type XmlElement } from "./xml-elements.ts";

/** Excel holds no more in a cell, and libraries cut a longer text to fit. */
const FULL_CELL_LENGTH = 32_767;
const ESCAPED_CHARACTER = /_x([\dA-Fa-f]{4})_/g;
const COLUMN_LETTERS = /^[A-Z]{1,3}/;
const INTEGER = /^-?\d+$/;

export interface SheetReading {
  file: InputFile;
  workbook: Workbook;
  sheet: Sheet;
  texts: SharedTexts;
  notices: Notices;
  /** The last row of each merged range, by its first cell. */
  mergedTo: Map<string, number>;
}

export function placeInSheet(file: InputFile, sheet: Sheet, index?: number): Place {
  const name = `sheet ${quote(sheet.name)}`;
  return { file, spot: index === undefined ? name : `${name}, row ${index + 1}` };
}

/** The rows that hold anything, with each cell as the text that a CSV file would have. */
export async function* readSheetRows(reading: SheetReading): AsyncGenerator<GridRow> {
  const { file, sheet, notices, mergedTo } = reading;
  const merged = new Map<number, { text: string; lastRow: number }>();
  let number = 0;
  for await (const row of readElements(sheet.member, ["row"], placeInSheet(file, sheet))) {
    const stated = Number(row.attributes.r ?? number + 1);
    if (!Number.isSafeInteger(stated) || stated <= number) {
      throw damagedWorkbook(placeInSheet(file, sheet), "its rows are out of order");
    }
    number = stated;
    if (row.children.length === 0) continue;
    const place = placeInSheet(file, sheet, number - 1);
    const cells: (string | undefined)[] = [];
    let column = -1;
    let length = 0;
    for (const cell of row.children.filter(({ name }) => name === "c")) {
      const { r: address = "" } = cell.attributes;
      column = columnOf(address) ?? column + 1;
      const text = await readCell(cell, reading, place);
      if (text === "") continue;
      if (column >= MAX_COLUMNS) throw tooManyColumns(place);
      length += text.length;
      if (length > MAX_RECORD_BYTES) throw recordTooLarge(place);
      cells[column] = text;
      const lastRow = mergedTo.get(address);
      if (lastRow !== undefined) merged.set(column, { text, lastRow });
    }
    if (cells.length === 0) continue;
    for (const [at, { text, lastRow }] of merged) {
      if (number > lastRow) merged.delete(at);
      else if (cells[at] === undefined) {
        cells[at] = text;
        notices.add("A cell that is merged over several rows was read in each of them.");
      }
    }
    yield { place, index: number - 1, cells: Array.from(cells, (text) => text ?? "") };
  }
}

function columnOf(address: string): number | undefined {
  const letters = COLUMN_LETTERS.exec(address)?.[0];
  if (letters === undefined) return undefined;
  const valueOfLetter = (letter: string): number => Number.parseInt(letter, 36) - 9;
  return [...letters].reduce((sum, letter) => sum * 26 + valueOfLetter(letter), 0) - 1;
}

async function readCell(cell: XmlElement, reading: SheetReading, place: Place): Promise<string> {
  const { workbook, notices } = reading;
  const { t: type = "n", s: style } = cell.attributes;
  const value = childOf(cell, "v")?.text ?? "";
  const formula = childOf(cell, "f");
  if (formula && !isResult(value, type, workbook)) {
    notices.count(
      place,
      "A formula with no saved result was read as its text, from the = on. To get results, open the workbook and save it",
    );
    return unescaped(`=${formula.text}`);
  }
  if (type === "inlineStr") {
    const inline = childOf(cell, "is");
    return wholeText(inline ? richText(inline) : "", notices, place);
  }
  if (value === "") return "";
  if (type === "s") {
    const text = INTEGER.test(value) ? await reading.texts.at(Number(value)) : undefined;
    if (text === undefined) throw damagedWorkbook(place, "a cell's text is missing");
    return wholeText(text, notices, place);
  }
  if (type === "b") return String(isTrue(value));
  if (type === "e") notices.count(place, "An error in a cell, such as #NAME?, was read as text");
  if (type !== "n") return unescaped(value);
  const kind = workbook.timeKinds[Number(style ?? 0)];
  return (kind && timeText(Number(value), kind, workbook.isFrom1904)) || numberText(value);
}

/** Libraries write any text that starts with = as a formula, whose result is nothing or zero. */
function isResult(value: string, type: string, { isUncalculated }: Workbook): boolean {
  if (value === "") return type === "str" && !isUncalculated;
  return !(isUncalculated && value === "0" && type === "n");
}

function wholeText(stored: string, notices: Notices, place: Place): string {
  const text = unescaped(stored);
  const mayBeFull = text.length >= FULL_CELL_LENGTH && text.length <= FULL_CELL_LENGTH * 2;
  if (mayBeFull && [text.length, [...text].length].includes(FULL_CELL_LENGTH)) {
    notices.count(
      place,
      "A text has the 32,767 characters that a cell can hold, so it was probably cut when the workbook was written. Use CSV or JSON Lines for long outputs",
    );
  }
  return text;
}

function unescaped(text: string): string {
  return text.replace(ESCAPED_CHARACTER, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}

/** Excel stores 0.1 with seventeen digits. An integer keeps all of its own. */
function numberText(stored: string): string {
  const value = Number(stored);
  return INTEGER.test(stored) || !Number.isFinite(value) ? stored : String(value);
}
