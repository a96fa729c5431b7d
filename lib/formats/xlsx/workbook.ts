import path from "node:path";
import { formatCount } from "#lib/text/wording.ts";
import { openZip, type ZipMember } from "../containers/zip.ts";
import { badFile, listNames, tooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { describeBytes, MAX_SHEETS, MAX_WORKBOOK_INDEX_BYTES } from "../limits.ts";
import { type TimeKind, timeKindsOf } from "./dates.ts";
import {
  AS_CSV,
  damagedWorkbook,
  readElements,
  withoutPrefix,
  type XmlElement,
} from "./xml-elements.ts";

const WORKBOOK = "xl/workbook.xml";
const RELATIONS = "xl/_rels/workbook.xml.rels";

/** A member by which another kind of zip file is known. */
const OTHER_KINDS = [
  { member: "content.xml", kind: "an OpenDocument file, such as .ods" },
  { member: "xl/workbook.bin", kind: "a binary Excel workbook (.xlsb)" },
  { member: "word/document.xml", kind: "a Word document" },
  { member: "Index/Document.iwa", kind: "a Numbers document" },
];

export interface Sheet {
  name: string;
  isHidden: boolean;
  member: ZipMember;
}

export interface Workbook {
  sheets: Sheet[];
  sharedTexts: ZipMember | undefined;
  /** By a cell's style. */
  timeKinds: (TimeKind | null)[];
  isFrom1904: boolean;
  /** Set by libraries, which cannot calculate, and cleared when a spreadsheet saves the file. */
  isUncalculated: boolean;
}

export async function openWorkbook(file: InputFile): Promise<Workbook> {
  const members = await openZip(file);
  if (!members.has(WORKBOOK)) throw notWorkbook(file, [...members.keys()]);
  const [sheets = [], properties = [], calculation = []] = await readAll(
    file,
    members.get(WORKBOOK),
    ["sheet", "workbookPr", "calcPr"],
  );
  const [relations = []] = await readAll(file, members.get(RELATIONS), ["Relationship"]);

  function related(fits: (attributes: XmlElement["attributes"]) => unknown): ZipMember | undefined {
    const target = relations.find(({ attributes }) => fits(attributes))?.attributes.Target ?? "";
    return members.get(path.posix.resolve("/xl", target).slice(1));
  }

  function toSheet({ attributes }: XmlElement): Sheet {
    const { name = "", state = "visible" } = attributes;
    const id = Object.entries(attributes).find(([key]) => withoutPrefix(key) === "id")?.[1];
    const member = related(({ Id }) => Id === id);
    if (!member) throw damagedWorkbook({ file }, "a sheet is missing");
    return { name, isHidden: state !== "visible", member };
  }

  const stylesheet = related(({ Type }) => Type?.endsWith("/styles"));
  const [formats, styles] = await readAll(file, stylesheet, ["numFmts", "cellXfs"]);
  return {
    sheets: sheets.map(toSheet),
    sharedTexts: related(({ Type }) => Type?.endsWith("/sharedStrings")),
    timeKinds: timeKindsOf(formats?.[0]?.children ?? [], styles?.[0]?.children ?? []),
    isFrom1904: properties.some(({ attributes }) => isTrue(attributes.date1904)),
    isUncalculated: calculation.some(({ attributes }) => isTrue(attributes.fullCalcOnLoad)),
  };
}

/** The elements of each name, from one of the small parts that describe the workbook. */
async function readAll(
  file: InputFile,
  member: ZipMember | undefined,
  names: string[],
): Promise<XmlElement[][]> {
  const lists = names.map((): XmlElement[] => []);
  if (!member) return lists;
  let size = 0;
  for await (const element of readElements(member, names, { file })) {
    const list = lists[names.indexOf(element.name)] ?? [];
    list.push(element);
    size += JSON.stringify(element).length;
    if (size > MAX_WORKBOOK_INDEX_BYTES) {
      const limit = describeBytes(MAX_WORKBOOK_INDEX_BYTES);
      throw tooLarge(
        { file },
        `its list of sheets or styles is over the limit of ${limit}. ${AS_CSV}`,
      );
    }
    if (element.name === "sheet" && list.length > MAX_SHEETS) {
      const limit = formatCount(MAX_SHEETS);
      throw tooLarge({ file }, `it has over the limit of ${limit} sheets. ${AS_CSV}`);
    }
  }
  return lists;
}

export function isTrue(text: string | undefined): boolean {
  return text === "1" || text === "true";
}

function notWorkbook(file: InputFile, names: string[]): Error {
  const other = OTHER_KINDS.find(({ member }) => names.includes(member));
  const message = other
    ? `this is ${other.kind}, which cannot be read. Save the table as .xlsx or CSV.`
    : `this zip file is neither a workbook nor an Inspect log. Unpack it, and give the files inside: ${listNames(names)}.`;
  return badFile({ file }, message);
}
