import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { LRUCache } from "lru-cache";
import { givenWith, locationOf } from "../companions.ts";
import { unlessRefused } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { quietly } from "../format.ts";
import { Source } from "../source.ts";
import { bodyOf } from "./exchange.ts";
import { firstValue, mentionsKey, readLogRecords } from "./records.ts";
import { type Fields, fieldsOf, nameOf } from "./values.ts";

/** Enough of an output to tell whose it is. */
const SAMPLED_RESULTS = 50;
const MAX_REMEMBERED_IDS = 500_000;

/** The ids of a batch file's records, and the models that they name. */
interface Outline {
  ids: Set<string>;
  models: Set<string>;
}

/** So that a folder of many outputs does not have each of its files read for each of them. */
const outlines = new LRUCache<string, Outline>({
  maxSize: MAX_REMEMBERED_IDS,
  sizeCalculation: ({ ids }) => ids.size + 1,
});

export async function batchKindOf(source: Source): Promise<"input" | "output" | null> {
  if (!(await mentionsKey(source, ["custom_id"]))) return null;
  const record = fieldsOf(await firstValue(readLogRecords(quietly(source.file))));
  if (nameOf(record.custom_id) === null) return null;
  const response = fieldsOf(record.response);
  const isFailure = "error" in record && !record.response && !("story" in record);
  if ("body" in response || "status_code" in response || "choices" in response || isFailure) {
    return "output";
  }
  return ["messages", "input", "prompt"].some((key) => key in fieldsOf(record.body))
    ? "input"
    : null;
}

/** The inputs that fit an output best: among the files given with it, or else beside it on disk. */
export async function findRequests(output: InputFile): Promise<InputFile[]> {
  const results = await readOutline(output, SAMPLED_RESULTS, (record) => bodyOf(record.response));
  const given = await bestFits(output, results, givenWith(output));
  return given.length > 0 || output.isUpload
    ? given
    : bestFits(output, results, lyingBeside(output));
}

function lyingBeside(file: InputFile): InputFile[] {
  const folder = path.dirname(file.path);
  return readdirSync(folder).map((name) => ({
    path: path.join(folder, name),
    name: path.join(path.dirname(file.name), name),
    encoding: file.encoding,
  }));
}

async function bestFits(
  output: InputFile,
  results: Outline,
  candidates: InputFile[],
): Promise<InputFile[]> {
  const fits: { file: InputFile; fit: number }[] = [];
  for (const file of candidates) {
    const requests = await requestsOutline(file);
    const shared = [...results.ids].filter((id) => requests?.ids.has(id)).length;
    if (!requests || shared === 0 || shared * 2 < results.ids.size) continue;
    // Batches often share ids such as "request-1". Each sign here outweighs all after it.
    const signs = [
      shared,
      Number(namesSameModel(requests, results)),
      ...likeness(locationOf(file), locationOf(output)),
    ];
    fits.push({ file, fit: signs.reduce((sum, sign) => sum * 1000 + sign) });
  }
  const best = Math.max(...fits.map(({ fit }) => fit));
  return fits.filter(({ fit }) => fit === best).map(({ file }) => file);
}

/** A response may add a date to the name that was asked for. */
function namesSameModel(requests: Outline, results: Outline): boolean {
  const [answered = ""] = results.models;
  return [...requests.models].some((asked) => answered.startsWith(asked));
}

/** Whether two files share their folder, and how many words of their paths. */
function likeness(first: string, second: string): number[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  const words = new Set(wordsOf(first));
  const sharedWords = new Set(wordsOf(second).filter((word) => words.has(word)));
  return [Number(path.dirname(first) === path.dirname(second)), sharedWords.size];
}

async function requestsOutline(file: InputFile): Promise<Outline | null> {
  const key = versionOf(file);
  if (key === null) return null;
  const known = outlines.get(key);
  if (known) return known;
  const read = await unlessRefused(async () => {
    if ((await batchKindOf(await Source.open(file))) !== "input") return undefined;
    return readOutline(file, Infinity, (record) => fieldsOf(record.body));
  });
  const outline = read ?? { ids: new Set<string>(), models: new Set<string>() };
  outlines.set(key, outline);
  return outline;
}

/** `null` for a folder, a broken link and the like. */
function versionOf({ path: place, encoding }: InputFile): string | null {
  try {
    const stats = statSync(place);
    return stats.isFile()
      ? [path.resolve(place), stats.size, stats.mtimeMs, encoding].join()
      : null;
  } catch {
    return null;
  }
}

/** As far as the file can be read. A fault in it is reported when its rows are. */
async function readOutline(
  file: InputFile,
  limit: number,
  bodyIn: (record: Fields) => Fields,
): Promise<Outline> {
  const outline = { ids: new Set<string>(), models: new Set<string>() };
  await unlessRefused(async () => {
    for await (const { value } of readLogRecords(quietly(file))) {
      const id = nameOf(fieldsOf(value).custom_id);
      const model = nameOf(bodyIn(fieldsOf(value)).model);
      if (id !== null) outline.ids.add(id);
      if (model !== null) outline.models.add(model);
      if (outline.ids.size >= limit) return;
    }
  });
  return outline;
}
