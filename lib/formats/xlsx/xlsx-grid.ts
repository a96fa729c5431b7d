// Workbooks are read from their XML, with saxes. Spreadsheet libraries hold a whole workbook or
// all its shared texts in memory, and set no limit on what a small file unpacks to.

import { stat } from "node:fs/promises";
import { sumBy } from "#lib/lists/sums.ts";
import { badFile, listNames, quote } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { Notices } from "../notices.ts";
import { type Grid, type GridRow, ROWS_SEARCHED_FOR_HEADER } from "../table/grid.ts";
import { findHeader } from "../table/grid-header.ts";
import { findMergedCells, type MergedCells } from "./merged-cells.ts";
import { SharedTexts } from "./shared-texts.ts";
import { placeInSheet, readSheetRows, type SheetReading } from "./sheet-rows.ts";
import { openWorkbook, type Sheet, type Workbook } from "./workbook.ts";

/** As much as is searched of a text file. */
const SAMPLE_LENGTH = 256 * 1024;

interface FilledSheet {
  sheet: Sheet;
  /** Whether its header has names that mean something here. */
  isRecognised: boolean;
}

/** The sheet that holds the table. It is the one that was named, or the only one that could. */
export async function openXlsxGrid(file: InputFile): Promise<Grid> {
  const workbook = await openWorkbook(file);
  const texts = new SharedTexts(workbook.sharedTexts, { file });
  try {
    const quiet = { file, workbook, texts, notices: new Notices(), mergedTo: new Map() };
    const filled: FilledSheet[] = [];
    for (const sheet of workbook.sheets) {
      const firstRows = await readFirstRows({ ...quiet, sheet });
      if (firstRows === null) continue;
      const header = findHeader(gridOf(file, workbook, sheet, firstRows, []), file);
      filled.push({ sheet, isRecognised: header !== null && header.sign !== "width" });
    }
    const sheet = chooseSheet(file, filled);
    const skipped = filled.filter((other) => other.sheet !== sheet).map(({ sheet }) => sheet.name);
    const firstRows = await readFirstRows({ ...quiet, sheet });
    const sheets = filled.map(({ sheet }) => sheet.name);
    return { ...gridOf(file, workbook, sheet, firstRows ?? [], skipped), sheets };
  } finally {
    await texts.close();
  }
}

/** `null` if the sheet is empty. */
async function readFirstRows(reading: SheetReading): Promise<string[][] | null> {
  let rows: string[][] | null = null;
  let length = 0;
  for await (const { index, cells } of readSheetRows(reading)) {
    rows ??= [];
    if (index >= ROWS_SEARCHED_FOR_HEADER || length > SAMPLE_LENGTH) break;
    while (rows.length < index) rows.push([]);
    rows.push(cells);
    length += sumBy(cells, (cell) => cell.length);
  }
  return rows;
}

function chooseSheet(file: InputFile, filled: FilledSheet[]): Sheet {
  if (filled.length === 0) {
    throw badFile({ file }, "the workbook is empty. Check the step that wrote it.");
  }
  const sheets = filled.map(({ sheet }) => sheet);
  if (file.sheet !== undefined) {
    const named = findNamed(sheets, file.sheet);
    if (named) return named;
    throw askForSheet(file, `no sheet named ${quote(file.sheet)} has anything in it`, sheets);
  }
  const visible = filled.filter(({ sheet }) => !sheet.isHidden);
  const recognised = visible.filter(({ isRecognised }) => isRecognised);
  const candidates = (recognised.length > 0 ? recognised : visible).map(({ sheet }) => sheet);
  const [first] = candidates;
  if (!first) throw askForSheet(file, "only hidden sheets have anything in them", sheets);
  if (candidates.length > 1)
    throw askForSheet(file, "several sheets could be the table", candidates);
  return first;
}

function findNamed(sheets: Sheet[], wanted: string): Sheet | undefined {
  const loosely = (name: string): string => name.trim().toLowerCase();
  return (
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => loosely(name) === loosely(wanted))
  );
}

function askForSheet(file: InputFile, cause: string, sheets: Sheet[]): Error {
  const candidates = sheets.map(({ name }) => name);
  return badFile({ file }, `${cause}. Choose one with --sheet: ${listNames(candidates)}.`, {
    option: "sheet",
    candidates,
  });
}

function gridOf(
  file: InputFile,
  workbook: Workbook,
  sheet: Sheet,
  firstRows: string[][],
  skipped: string[],
): Grid {
  let mergedCells: Promise<MergedCells> | undefined;

  async function* rows(input: InputFile, notices: Notices): AsyncGenerator<GridRow> {
    if (skipped.length > 0) {
      notices.add(
        `Only the sheet ${quote(sheet.name)} was read, and not ${listNames(skipped)}. Choose another with --sheet.`,
      );
    }
    mergedCells ??= findMergedCells(sheet.member, placeInSheet(file, sheet));
    const { lastRows: mergedTo, sheetLength } = await mergedCells;
    const { size } = await stat(file.path);

    async function* reportedText(): AsyncGenerator<string> {
      let length = 0;
      for await (const text of sheet.member.text()) {
        length += text.length;
        input.onBytes?.(Math.round((size * length) / sheetLength));
        yield text;
      }
    }

    const reported = { ...sheet, member: { ...sheet.member, text: reportedText } };
    const texts = new SharedTexts(workbook.sharedTexts, { file });
    try {
      yield* readSheetRows({ file: input, workbook, sheet: reported, texts, notices, mergedTo });
    } finally {
      await texts.close();
    }
  }

  const placeOf: Grid["placeOf"] = (index) => placeInSheet(file, sheet, index);
  return { container: "xlsx", firstRows, placeOf, rows };
}
