import { existsSync } from "node:fs";
import path from "node:path";
import type { InputFile } from "./format.ts";

/** Where the user keeps the file, with forward slashes. */
export function locationOf(file: InputFile): string {
  return (file.isUpload ? file.name : path.resolve(file.path)).replaceAll("\\", "/");
}

/** The files that were given with this one, to be read with the same encoding. */
export function givenWith({ cameWith = [], encoding, isUpload }: InputFile): InputFile[] {
  return cameWith.map(({ path, name }) => ({ path, name, encoding, isUpload }));
}

/** Those of them that lie in its folder. */
export function givenBeside(file: InputFile): InputFile[] {
  const folder = path.posix.dirname(locationOf(file));
  return givenWith(file).filter((other) => path.posix.dirname(locationOf(other)) === folder);
}

/** The file of this name that came with the given one or, on disk, lies beside it. */
export function findCompanion(file: InputFile, name: string): InputFile | null {
  if (file.isUpload) {
    const named = (others: InputFile[]) => others.find((one) => path.basename(one.name) === name);
    // A form's parts carry no folders, though the upload's own name may.
    return (
      named(givenBeside(file)) ?? named(givenWith(file).filter((one) => one.name === name)) ?? null
    );
  }
  const beside = path.join(path.dirname(file.path), name);
  if (!existsSync(beside)) return null;
  return { path: beside, name: path.join(path.dirname(file.name), name), encoding: file.encoding };
}

/** Some benchmarks say only in their folders' names what a file holds. */
export function matchLocation(file: InputFile, pattern: RegExp): RegExpExecArray | null {
  return pattern.exec(locationOf(file));
}

/** Without folder or extension. That of a gzipped file has two parts. */
export function stemOf(name: string): string {
  return path.parse(name.replace(/\.gz$/i, "")).name;
}

/** The file's name without its extension, after as many folders as tell it from its namesakes. */
export function distinctName({ name, cameWith = [] }: InputFile): string {
  const parts = name.split(/[/\\]/).reverse();
  let length = 1;
  for (const other of cameWith.filter((one) => one.name.endsWith(parts[0] ?? ""))) {
    const theirs = other.name.split(/[/\\]/).reverse();
    length = Math.max(length, parts.findIndex((part, depth) => part !== theirs[depth]) + 1);
  }
  return [...parts.slice(1, length).reverse(), stemOf(name)].join("/");
}
