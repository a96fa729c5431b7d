import { crc32 } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fileOf } from "../testing/files.ts";
import { zipOf } from "../testing/zip-of.ts";
import { openZip } from "./zip.ts";

const CENTRAL_HEADER = "PK\x01\x02";
const UNPACKED_SIZE_OFFSET = 24;

async function textIn(zip: Uint8Array, name = "a.json"): Promise<string> {
  const member = (await openZip(fileOf("log.eval", zip))).get(name);
  let whole = "";
  for await (const text of member?.text() ?? []) whole += text;
  return whole;
}

/** A Zstandard frame of one uncompressed block (RFC 8878), with a window of 2 ** exponent bytes. */
function frameOf(bytes: Buffer, exponent = 17): Buffer {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (exponent - 10) << 3, 0, 0, 0]);
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

async function zstandardZip(pieces: Buffer[], exponent?: number): Promise<Uint8Array> {
  const whole = Buffer.concat(pieces);
  const frames = new Uint8Array(Buffer.concat(pieces.map((piece) => frameOf(piece, exponent))));
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  await zip.add("a.json", new Uint8ArrayReader(frames), {
    passThrough: true,
    compressionMethod: 93,
    uncompressedSize: whole.length,
    signature: crc32(whole),
  });
  return zip.close();
}

async function withDeclaredSize(size: number): Promise<Buffer> {
  const zip = await zipOf({ "a.json": "x".repeat(100_000) });
  zip.writeUInt32LE(size, zip.indexOf(CENTRAL_HEADER) + UNPACKED_SIZE_OFFSET);
  return zip;
}

test("a member is whole wherever its Zstandard frames end, even inside a character", async () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 1100 }), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(lengths, async (frameLengths) => {
      const text = "é😀 plum ".repeat(600);
      let rest = Buffer.from(text);
      const pieces = frameLengths.map((length) => {
        const piece = rest.subarray(0, length);
        rest = rest.subarray(length);
        return piece;
      });
      expect(await textIn(await zstandardZip([...pieces, rest]))).toBe(text);
    }),
    { seed: 6, numRuns: 25 },
  );
});

test("where a name repeats, the last member counts", async () => {
  const zip = await zipOf({ "a.json": "first", "b.json": "last" });
  const renamed = Buffer.from(zip.toString("latin1").replaceAll("b.json", "a.json"), "latin1");
  expect(await textIn(renamed)).toBe("last");
});

test("a file that would unpack too far is refused unread, and so is one that hides it", async () => {
  await expect(textIn(await withDeclaredSize(2 ** 30))).rejects.toMatchObject({
    code: "too-large",
  });
  await expect(textIn(await withDeclaredSize(10))).rejects.toThrow("cannot be unpacked");
});

test("a frame that asks for a gigabyte of memory is refused", async () => {
  const zip = await zstandardZip([Buffer.from("a plum in an urn, and more")], 30);
  await expect(textIn(zip)).rejects.toThrow("needs too much memory");
});

test("a file that is cut short or damaged says so", async () => {
  const zip = Buffer.from(await zstandardZip([Buffer.from("a plum in an urn, and more")]));
  await expect(textIn(zip.subarray(0, 60))).rejects.toThrow("log.eval: this cannot be unpacked");
  zip.write("pear", zip.indexOf("plum"));
  await expect(textIn(zip)).rejects.toThrow('log.eval, "a.json": this cannot be unpacked');
});
