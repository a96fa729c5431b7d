import { zipOf } from "./zip-of.ts";

/** Each sheet is rows of text, or the XML of its rows. All text is shared, as Excel writes it. */
export function workbookOf(sheets: Record<string, string[][] | string>): Promise<Uint8Array> {
  const texts: string[] = [];
  const cellXml = (text: string): string =>
    text === "" ? "<c/>" : `<c t="s"><v>${texts.push(text) - 1}</v></c>`;
  const rowXml = (cells: string[]): string => `<row>${cells.map(cellXml).join("")}</row>`;
  const parts = Object.entries(sheets).map(([name, rows], index) => ({
    name,
    id: `sheet${index}`,
    xml: typeof rows === "string" ? rows : rows.map(rowXml).join(""),
  }));
  const listed = parts.map(({ name, id }) => `<sheet name="${name}" r:id="${id}"/>`);
  const relations = [...parts.map(({ id }) => id), "sharedStrings"].map(
    (id) => `<Relationship Id="${id}" Type="any/${id}" Target="${id}.xml"/>`,
  );
  return zipOf({
    "xl/workbook.xml": `<workbook>${listed.join("")}</workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${relations.join("")}</Relationships>`,
    "xl/sharedStrings.xml": `<sst>${texts.map((text) => `<si><t>${escaped(text)}</t></si>`).join("")}</sst>`,
    ...Object.fromEntries(parts.map(({ id, xml }) => [`xl/${id}.xml`, `<sheet>${xml}</sheet>`])),
  });
}

function escaped(text: string): string {
  return text.replace(
    /[\p{Cc}<>&_]/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, "0")}_`,
  );
}
