import { existsSync } from "node:fs";
import path from "node:path";
import type { InputFile } from "../format.ts";

/** The file of this name that came with the given one or, on disk, lies beside it. */
export function findCompanion(file: InputFile, name: string): InputFile | null {
  const { encoding, cameWith } = file;
  if (cameWith) {
    const found = cameWith.find((other) => path.basename(other.name) === name);
    return found ? { ...found, encoding } : null;
  }
  const beside = path.join(path.dirname(file.path), name);
  if (!existsSync(beside)) return null;
  return { path: beside, name: path.join(path.dirname(file.name), name), encoding };
}

/** Some benchmarks say only in their folders' names what a file holds. */
export function matchLocation(file: InputFile, pattern: RegExp): RegExpExecArray | null {
  const location = file.cameWith ? file.name : path.resolve(file.path);
  return pattern.exec(location.replaceAll("\\", "/"));
}
