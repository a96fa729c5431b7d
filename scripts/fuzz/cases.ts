import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { isZip } from "#lib/formats/containers/zip.ts";
import type { InputFile } from "#lib/formats/format.ts";
import { openFile } from "#lib/formats/open-file.ts";
import { OPENTOM_QUESTIONS, OPENTOM_STORIES } from "#lib/schema/files/companions.ts";
import type { ReadingOptions } from "#lib/schema/reading.ts";
import { Random } from "#lib/stats/random.ts";
import { mutate, mutateZip } from "./mutations.ts";

/** The second has samples of the formats whose own tests write their files as they go. */
const FIXTURES = ["../../lib/formats/fixtures", "fixtures"];
/** These find each other by name. */
const PUBLISHED_NAMES = {
  "opentom-stories.json": OPENTOM_STORIES,
  "opentom-questions.json": OPENTOM_QUESTIONS[0]?.[0] ?? "",
};
const OPTIONS: ReadingOptions[] = [
  { map: { prompt: "question" } },
  { map: { prompt: "messages.0.content", output: "messages.-1" } },
  { map: { story: "prompt", question: "id", output: "metadata" } },
  { map: { output: "" } },
  { sheet: "Old" },
  { sheet: "results" },
  { delimiter: ";" },
  { model: "m" },
  { encoding: "windows-1252" },
];

export interface Corpus {
  samples: InputFile[];
  /** By the path of a companion, a sample that reads it. */
  readers: Map<string, InputFile>;
}

export async function layCorpus(folder: string): Promise<Corpus> {
  const samples = laySamples(folder);
  const readers = new Map<string, InputFile>();
  for (const sample of samples) {
    const opened = await openFile(sample).catch(() => null);
    for (const companion of opened?.companions ?? []) readers.set(companion.path, sample);
  }
  return { samples, readers };
}

/** Copies every fixture into the folder, and gives each as an upload with the files beside it. */
function laySamples(folder: string): InputFile[] {
  const root = path.join(folder, "samples");
  mkdirSync(root, { recursive: true });
  for (const fixtures of FIXTURES) {
    cpSync(fileURLToPath(new URL(fixtures, import.meta.url)), root, { recursive: true });
  }
  const benchmarks = path.join(root, "benchmarks");
  for (const [name, published] of Object.entries(PUBLISHED_NAMES)) {
    renameSync(path.join(benchmarks, name), path.join(benchmarks, published));
  }
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort()
    .map((file) => ({ path: file, name: path.relative(root, file).replaceAll(path.sep, "/") }));
  return files.map((file) => ({
    ...file,
    isUpload: true,
    cameWith: files.filter(
      (other) => other !== file && path.dirname(other.path) === path.dirname(file.path),
    ),
  }));
}

/** Writes a damaged copy of a sample. The same seed and number give the same file and options. */
export async function makeCase(
  { samples, readers }: Corpus,
  seed: number,
  number: number,
  target: string,
): Promise<InputFile> {
  const random = Random.named(seed, number);
  const sample = samples[number % samples.length] as InputFile;
  const original = readFileSync(sample.path);
  const isUnpacked = isZip(original) && !random.chance(0.2);
  let bytes = isUnpacked ? await mutateZip(sample.path, random) : mutate(original, random);
  if (random.chance(0.05)) bytes = Buffer.from(`\uFEFF${bytes}`, "utf16le");
  if (random.chance(0.05))
    bytes = random.chance(0.5) ? gzipSync(bytes) : mutate(gzipSync(bytes), random);
  writeFileSync(target, bytes);

  const options = random.chance(0.125) ? random.pick(OPTIONS) : {};
  const reader = readers.get(sample.path);
  if (!reader || random.chance(0.5)) return { ...sample, ...options, path: target };
  const cameWith = reader.cameWith?.map((one) =>
    one.path === sample.path ? { ...one, path: target } : one,
  );
  return { ...reader, cameWith };
}
