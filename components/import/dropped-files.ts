import {
  byName,
  isHidden,
  isLeftOut,
  MAX_FILES,
  tooManyFiles,
} from "#lib/schema/files/given-files.ts";

/** Files inside a folder are named by their path, which can hold a condition. */
export interface Selection {
  files: File[];
  /** The names of what is hidden or plainly no data, and so is never uploaded. */
  leftOut: string[];
}

function add(selection: Selection, file: File, name = file.name): void {
  if (selection.files.length === MAX_FILES) throw tooManyFiles();
  selection.files.push(name === file.name ? file : new File([file], name));
}

function addLoose(selection: Selection, file: File, isAlone: boolean): void {
  if (isHidden(file.name) && !isAlone) selection.leftOut.push(file.name);
  else add(selection, file);
}

/** From a file input, which gives a folder as a flat list of all that lies under it. */
export function chosenFiles(files: File[]): Selection {
  const selection: Selection = { files: [], leftOut: [] };
  const named = files.map((file) => ({ file, name: file.webkitRelativePath }));
  for (const { file, name } of named.sort(byName)) {
    const parts = name.split("/");
    const last = parts.length - 1;
    const cut = parts.findIndex((part, depth) => depth > 0 && isLeftOut(part, depth < last));
    if (name === "") addLoose(selection, file, files.length === 1);
    else if (cut < 0) add(selection, file, name);
    else selection.leftOut.push(parts.slice(0, cut + 1).join("/") + (cut < last ? "/" : ""));
  }
  return { ...selection, leftOut: [...new Set(selection.leftOut)] };
}

export async function droppedFiles({ items }: DataTransfer): Promise<Selection> {
  // The items are gone once the event has been handled, so all are taken before anything is awaited.
  const dropped = [...items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const selection: Selection = { files: [], leftOut: [] };
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await addFolder(selection, entry as FileSystemDirectoryEntry);
    else if (file) addLoose(selection, file, dropped.length === 1);
  }
  return selection;
}

async function addFolder(selection: Selection, folder: FileSystemDirectoryEntry): Promise<void> {
  for (const entry of await childrenOf(folder)) {
    const name = entry.fullPath.slice(1);
    if (isLeftOut(entry.name, entry.isDirectory)) {
      selection.leftOut.push(entry.isDirectory ? `${name}/` : name);
    } else if (entry.isDirectory) {
      await addFolder(selection, entry as FileSystemDirectoryEntry);
    } else {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      add(selection, file, name);
    }
  }
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  while (true) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return children.sort(byName);
    children.push(...batch);
  }
}
