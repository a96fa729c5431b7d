import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { findBreaches } from "./boundaries.ts";

const NOT_SOURCE = /\.test\.tsx?$|\/(testing|fixtures|generated)\//;

const files = ["app", "components", "lib"]
  .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
  .map((entry) => path.join(entry.parentPath, entry.name).replaceAll(path.sep, "/"))
  .filter((file) => /\.tsx?$/.test(file) && !NOT_SOURCE.test(file));
const breaches = files.flatMap((file) => findBreaches(file, readFileSync(file, "utf8")));

for (const breach of breaches) console.error(breach);
console.log(`Import boundaries: ${files.length} files, ${breaches.length} breaches.`);
process.exitCode = breaches.length > 0 ? 1 : 0;
