import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";

/** A zip file with each value as a member: text as it is, anything else as JSON. */
export async function zipOf(members: Record<string, unknown>): Promise<Buffer> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [name, value] of Object.entries(members)) {
    await zip.add(name, new TextReader(typeof value === "string" ? value : JSON.stringify(value)));
  }
  return Buffer.from(await zip.close());
}
