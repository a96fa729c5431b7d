import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { openZip } from "#lib/formats/containers/zip.ts";
import { isObject } from "#lib/formats/json/parse-json.ts";
import type { Random } from "#lib/stats/random.ts";

const TOKENS = [
  ..."\"',;|\t\n\r\\{}[]:<>&=\0\uFEFF😀",
  ...["NaN", "null", "-1", "1e999", "99999999999", "\\ud83d", "__proto__", "_x000D_", "\r\n\r\n"],
  ...["<think>", "</answer>", "<|im_start|>user\n", "Question:", "A. ", "sep=;\n"],
];
const LOOP_LENGTHS = [2, 50, 20_000];
const ODD_VALUES: unknown[] = [
  ...[null, true, 0, -1, 1.5, 1e21, "", " ", "=1+1", "'=1", "constructor", "a\r\nb\0"],
  ...[[], {}, [null], [[]], [{}], ["a", 1], { role: "assistant" }, { content: [null] }],
  [{ role: "user", content: "Who?" }],
];
/** Mostly a cell, an attribute or a number, so that the file around it stays well formed. */
const WORD = /\w+/g;

/** Damages JSON in its structure half of the time, and anything else in its bytes. */
export function mutate(bytes: Buffer, random: Random): Buffer {
  let result = bytes;
  for (let left = 1 + random.below(3); left > 0; left -= 1) {
    result = (random.chance(0.5) && mutateJson(result, random)) || mutateBytes(result, random);
  }
  return result;
}

/** Damage to a packed member only fails its checksum, so the member is changed and packed again. */
export async function mutateZip(path: string, random: Random): Promise<Buffer> {
  const members = [...(await openZip({ path, name: path })).values()];
  const target = random.pick(members);
  const zip = new ZipWriter(new Uint8ArrayWriter(), { level: 0, useWebWorkers: false });
  for (const member of members) {
    if (member === target && random.chance(0.1)) continue;
    let text = "";
    for await (const piece of member.text()) text += piece;
    const bytes = member === target ? mutate(Buffer.from(text), random) : Buffer.from(text);
    await zip.add(member.name, new Uint8ArrayReader(new Uint8Array(bytes)));
  }
  return Buffer.from(await zip.close());
}

function mutateBytes(bytes: Buffer, random: Random): Buffer {
  const at = random.below(bytes.length);
  const length = random.below(random.pick([4, 40, 400]));
  const splice = (start: number, cut: number, insert: string | Buffer): Buffer =>
    Buffer.concat([bytes.subarray(0, start), Buffer.from(insert), bytes.subarray(start + cut)]);

  function replaceWord(): Buffer {
    const words = [...bytes.toString("latin1").matchAll(WORD)];
    if (words.length === 0) return bytes;
    const word = random.pick(words);
    const other = random.chance(0.5) ? random.pick(words)[0] : random.pick(TOKENS);
    return splice(word.index, word[0].length, other);
  }

  const from = random.below(bytes.length);
  return random.pick([
    () => splice(at, 1, Buffer.from([random.below(256)])),
    () => splice(at, 1, Buffer.from([(bytes[at] ?? 0) ^ (1 << random.below(8))])),
    () => splice(at, length, ""),
    () => splice(at, 0, random.pick(TOKENS)),
    () => splice(at, 0, random.pick([...TOKENS, " ", "a "]).repeat(random.pick(LOOP_LENGTHS))),
    () => splice(at, 0, bytes.subarray(from, from + length)),
    () => bytes.subarray(0, at),
    replaceWord,
    replaceWord,
  ])();
}

/** `null` if the bytes are neither JSON nor JSON Lines. */
function mutateJson(bytes: Buffer, random: Random): Buffer | null {
  const text = bytes.toString();
  const values = parseAll([text]) ?? parseAll(text.trim().split("\n"));
  if (!values) return null;
  const slots = slotsIn(values);
  if (slots.length === 0) return null;
  const [holder, key] = random.pick(slots);
  const [otherHolder, otherKey] = random.pick(slots);
  const value = holder[key];
  holder[key] = random.pick([
    () => undefined,
    () => random.pick(ODD_VALUES),
    () => random.pick(ODD_VALUES),
    () => structuredClone(otherHolder[otherKey]),
    () => [value],
    () => mutateBytes(Buffer.from(String(value)), random).toString(),
  ])();
  return Buffer.from(values.map((one) => `${JSON.stringify(one) ?? ""}\n`).join(""));
}

function parseAll(texts: string[]): unknown[] | null {
  try {
    return texts.map((text) => JSON.parse(text));
  } catch {
    return null;
  }
}

type Slot = [holder: Record<string, unknown>, key: string];

function slotsIn(value: unknown): Slot[] {
  if (!isObject(value) && !Array.isArray(value)) return [];
  const holder = value as Slot[0];
  return Object.keys(holder).flatMap((key): Slot[] => [[holder, key], ...slotsIn(holder[key])]);
}
