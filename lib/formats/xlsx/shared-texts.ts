import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { formatCount } from "#lib/text/wording.ts";
import type { ZipMember } from "../containers/zip.ts";
import { type Place, tooLarge } from "../faults.ts";
import { MAX_SHARED_TEXTS } from "../limits.ts";
import { AS_CSV, childOf, readElements, type XmlElement } from "./xml-elements.ts";

const WRITE_BYTES = 64 * 1024;

/** Plain or in formatted runs. Phonetic guides have a text too, which is no part of the cell. */
export function richText({ children }: XmlElement): string {
  const parts = children.map((child) => (child.name === "r" ? childOf(child, "t") : child));
  return parts.map((part) => (part?.name === "t" ? part.text : "")).join("");
}

/**
 * The texts that cells refer to by number. Any cell may use any of them, and together they are
 * most of the workbook, so they are unpacked only as far as asked for, into a temporary file.
 */
export class SharedTexts {
  private readonly elements: AsyncGenerator<XmlElement> | undefined;
  private readonly descriptor = openNamelessFile();
  /** Where each text starts, and where the last one ends. */
  private readonly offsets = [0];
  private readonly unwritten: string[] = [];
  private writtenBytes = 0;

  constructor(
    member: ZipMember | undefined,
    private readonly place: Place,
  ) {
    this.elements = member && readElements(member, ["si"], place);
  }

  /** `undefined` if there is no such text. */
  async at(index: number): Promise<string | undefined> {
    if (index >= MAX_SHARED_TEXTS) {
      const limit = formatCount(MAX_SHARED_TEXTS);
      throw tooLarge(this.place, `it has over the limit of ${limit} different texts. ${AS_CSV}`);
    }
    while (index >= this.offsets.length - 1) {
      const next = await this.elements?.next();
      if (!next || next.done) return undefined;
      this.add(richText(next.value));
    }
    const [start, end] = this.offsets.slice(index, index + 2);
    if (start === undefined || end === undefined) return undefined;
    const firstUnwritten = this.offsets.length - 1 - this.unwritten.length;
    if (index >= firstUnwritten) return this.unwritten[index - firstUnwritten];
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.toString("utf8", 0, readSync(this.descriptor, bytes, 0, bytes.length, start));
  }

  async close(): Promise<void> {
    closeSync(this.descriptor);
    await this.elements?.return(undefined);
  }

  private add(text: string): void {
    const end = (this.offsets.at(-1) ?? 0) + Buffer.byteLength(text);
    this.offsets.push(end);
    this.unwritten.push(text);
    if (end - this.writtenBytes + this.unwritten.length < WRITE_BYTES) return;
    writeFileSync(this.descriptor, this.unwritten.splice(0).join(""));
    this.writtenBytes = end;
  }
}

/** It is gone once closed, even if the process is killed. */
function openNamelessFile(): number {
  const name = path.join(tmpdir(), `tomscope-${randomUUID()}`);
  const descriptor = openSync(name, "wx+", 0o600);
  unlinkSync(name);
  return descriptor;
}
