import { SaxesParser } from "saxes";
import type { ZipMember } from "../containers/zip.ts";
import { badFile, type Place, quote, tooLarge } from "../faults.ts";
import {
  describeBytes,
  MAX_NESTING,
  MAX_XML_ELEMENT_BYTES,
  MAX_XML_ELEMENT_TAGS,
} from "../limits.ts";

export interface XmlElement {
  /** Without its namespace prefix, which differs between writers. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

/** Streams the elements that have one of the names, each with all that it holds. */
export async function* readElements(
  member: ZipMember,
  names: string[],
  place: Place,
): AsyncGenerator<XmlElement> {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  const finished: XmlElement[] = [];
  let depth = 0;
  let heldTags = 0;
  let heldLength = 0;

  function addText(text: string): void {
    const element = open.at(-1);
    if (element) element.text += text;
  }

  parser.on("opentag", (tag) => {
    depth += 1;
    if (depth > MAX_NESTING) {
      throw tooLarge(place, `XML is nested past the limit of ${MAX_NESTING} levels. ${AS_CSV}`);
    }
    const name = withoutPrefix(tag.name);
    if (open.length === 0 && !names.includes(name)) return;
    const element = { name, attributes: tag.attributes, children: [], text: "" };
    open.at(-1)?.children.push(element);
    open.push(element);
    heldTags += 1;
  });
  parser.on("closetag", () => {
    depth -= 1;
    const element = open.pop();
    if (open.length > 0) return;
    if (element) finished.push(element);
    heldTags = 0;
    heldLength = 0;
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("error", ({ message }) => {
    throw damagedWorkbook(place, `${member.name} is not valid XML: ${quote(message)}`);
  });

  for await (const text of member.text()) {
    heldLength += text.length;
    parser.write(text);
    if (heldLength > MAX_XML_ELEMENT_BYTES || heldTags > MAX_XML_ELEMENT_TAGS) {
      const limit = describeBytes(MAX_XML_ELEMENT_BYTES);
      throw tooLarge(place, `one row or text is over the limit of ${limit} of XML. ${AS_CSV}`);
    }
    yield* finished.splice(0);
  }
  parser.close();
}

export const AS_CSV = "Save the table as CSV instead.";

export function childOf(element: XmlElement, name: string): XmlElement | undefined {
  return element.children.find((child) => child.name === name);
}

export function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

export function damagedWorkbook(place: Place, cause: string): Error {
  return badFile(place, `the workbook is damaged (${cause}). Open it and save it again.`);
}
