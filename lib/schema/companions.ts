export const OPENTOM_STORIES = "meta_data.json";

/** Each entry is one set of questions. Where it has two names, the first is the newer file. */
export const OPENTOM_QUESTIONS = [
  ["location_cg_fo.json"],
  ["location_cg_so.json"],
  ["location_fg_fo_new.json", "location_fg_fo.json"],
  ["location_fg_so_new.json", "location_fg_so.json"],
  ["multihop_fo.json"],
  ["multihop_so.json"],
  ["attitude.json"],
];

/** The name of the file that tags the questions of a ToMi story file. */
export function traceNameOf(name: string): string {
  return `${name.replace(/\.[^.]*$/, "")}.trace`;
}

export interface FileGroup<T> {
  file: T;
  companions: T[];
}

/** Sorts files given together into those to open, each with the ones that are read as part of it. */
export function groupCompanions<T>(files: T[], pathOf: (file: T) => string): FileGroup<T>[] {
  const byPath = new Map(files.map((file) => [pathOf(file), file]));
  const groups = files.map((file) => ({
    file,
    companions: companionPaths(pathOf(file)).flatMap((path) => byPath.get(path) ?? []),
  }));
  const taken = new Set(groups.flatMap(({ companions }) => companions.map(pathOf)));
  return groups.filter(({ file }) => !taken.has(pathOf(file)));
}

function companionPaths(path: string): string[] {
  const nameStart = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1;
  const folder = path.slice(0, nameStart);
  const name = path.slice(nameStart);
  if (name === OPENTOM_STORIES) return OPENTOM_QUESTIONS.flat().map((other) => folder + other);
  return /\.txt$/i.test(name) ? [folder + traceNameOf(name)] : [];
}
