import { type Place, recordTooLarge } from "../faults.ts";
import type { JsonChoice, JsonPath } from "../json/json-scanner.ts";
import { isObject } from "../json/parse-json.ts";
import { MAX_RECORD_BYTES } from "../limits.ts";
import type { Notices } from "../notices.ts";
import { type Fields, fieldsOf } from "./values.ts";

const ATTACHMENT = "attachment://";
const REFERENCE = new RegExp(`"${ATTACHMENT}([^"]{1,200})"`, "g");
/** Images, sound, video and documents, none of which is shown. */
const MEDIA = /^data:[\w.+-]+\/[\w.+-]+[;,]/;

/** The parts of a sample that are read. Its events repeat them, and can be far larger. */
const SAMPLE_PARTS = [
  ...["id", "epoch", "input", "choices", "target", "metadata"],
  ...["messages", "output", "scores", "score", "error", "limit", "invalidation"],
];

/** Gathers one sample from the parts of its JSON as they stream by. */
export class SampleBuilder {
  private readonly parts: Fields = {};
  private readonly references = new Set<string>();
  private readonly attachments = new Map<string, string>();
  private length = 0;

  constructor(readonly place: Place) {}

  choose([part, key]: JsonPath): JsonChoice {
    if (part === undefined) return "enter";
    if (part !== "attachments") return SAMPLE_PARTS.includes(String(part)) ? "take" : "skip";
    if (key === undefined) return "enter";
    // Most belong to events. Inspect writes them last, so it is known by then which do not.
    const isKnown = "messages" in this.parts && "output" in this.parts;
    return !isKnown || this.references.has(String(key)) ? "take" : "skip";
  }

  add([part, key]: JsonPath, value: unknown): void {
    if (part === "attachments") {
      if (typeof value !== "string") return;
      const text = MEDIA.test(value) ? "" : value;
      this.count(text);
      this.attachments.set(String(key), text);
    } else if (part !== undefined) {
      const json = JSON.stringify(value);
      for (const [, reference = ""] of json.matchAll(REFERENCE)) this.references.add(reference);
      this.parts[part] = value;
    }
  }

  /** The sample, with each attachment in the place of its address. */
  build(notices: Notices): Fields {
    if (this.references.size === 0) return this.parts;
    this.length = 0;
    const isMissing = [...this.references].some((reference) => !this.attachments.has(reference));
    if (isMissing) notices.count(this.place, "An attachment is missing");
    return fieldsOf(this.resolve(this.parts));
  }

  private resolve(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((one) => this.resolve(one));
    if (isObject(value)) {
      const entries = Object.entries(value);
      return Object.fromEntries(entries.map(([name, one]) => [name, this.resolve(one)]));
    }
    if (typeof value !== "string" || !value.startsWith(ATTACHMENT)) return value;
    const text = this.attachments.get(value.slice(ATTACHMENT.length));
    this.count(text ?? "");
    return text ?? value;
  }

  private count(text: string): void {
    this.length += text.length;
    if (this.length > MAX_RECORD_BYTES) throw recordTooLarge(this.place);
  }
}
