import { distinctName, stemOf } from "./companions.ts";
import type { FileRow, InputFile, OpenedFile } from "./format.ts";

export const UNNAMED_MODEL = "Unnamed model";

/** Gives a model to the traces that have none. It also replaces what stood for it in a run's name. */
export function withModel(opened: OpenedFile, model: string, file: InputFile): OpenedFile {
  const standIns = [distinctName(file), stemOf(file.name), UNNAMED_MODEL];

  function renamed(runName: string): string {
    const standIn = standIns.find((name) => runName === name || runName.startsWith(`${name} · `));
    return standIn === undefined ? runName : model + runName.slice(standIn.length);
  }

  async function* readRows(): AsyncGenerator<FileRow> {
    let namesAnother = false;
    for await (const row of opened.rows) {
      namesAnother ||= row.model !== null && row.model !== model;
      if (row.model !== null || row.runName === null) yield row;
      else yield { ...row, model, runName: renamed(row.runName) };
    }
    if (namesAnother) {
      opened.notices.push("Where the file names a model, the name that you gave was not used.");
    }
  }

  return { ...opened, rows: readRows() };
}
