/** In a folder, anything else is a README, a licence or code. */
const DATA_FILE = /\.(?:csv|tsv|json|jsonl|ndjson|parquet|txt|trace)$/i;

/** The files of a drop. Those inside a folder are named by their path, which can hold a condition. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  // The items are gone once the event has been handled, so all are taken before anything is awaited.
  const dropped = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(dropped)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isDirectory) {
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    return (await Promise.all(children.map(filesIn))).flat();
  }
  if (!DATA_FILE.test(entry.name)) return [];
  const file = await new Promise<File>((resolve, reject) =>
    (entry as FileSystemFileEntry).file(resolve, reject),
  );
  return [new File([file], entry.fullPath.slice(1))];
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  while (true) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return children.sort((a, b) => a.name.localeCompare(b.name));
    children.push(...batch);
  }
}
