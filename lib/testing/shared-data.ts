import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const SHARED = fileURLToPath(new URL("../../../shared", import.meta.url));

/** Public benchmarks may not be redistributed, so tests on them skip where they are absent. */
export const hasSharedData = existsSync(path.join(SHARED, "data"));

export function sharedPath(...parts: string[]): string {
  return path.join(SHARED, ...parts);
}

/** The files in every data folder whose name starts with the prefix. */
export function sharedFiles(folderPrefix: string): string[] {
  if (!hasSharedData) return [];
  return readdirSync(sharedPath("data"))
    .filter((folder) => folder.startsWith(folderPrefix))
    .flatMap((folder) =>
      readdirSync(sharedPath("data", folder)).map((file) => sharedPath("data", folder, file)),
    )
    .sort();
}
