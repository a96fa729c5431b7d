import { isBlank } from "../containers/text.ts";
import { badFile } from "../faults.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { isKnownColumn } from "../table/columns.ts";
import { Cells, hasColumns } from "./common/adapted-table.ts";
import { optionAt } from "./common/lettered.ts";
import { linkByStory } from "./common/links.ts";
import { expandRecords, itemRow } from "./common/rows.ts";
import { datasetOf, TERMS } from "./terms.ts";

const LETTERS = ["A", "B", "C", "D"];
const ANSWER = "答案\nANSWER";
const LANGUAGES = [
  { language: "Chinese", story: "故事", question: "问题", option: "选项" },
  { language: "English", story: "STORY", question: "QUESTION", option: "OPTION-" },
];
type Language = (typeof LANGUAGES)[number];

/** "A." and its like, or a bare letter before Chinese text. The "A" of "A cat" is no label. */
const LABEL = /^([A-D])\s*(?:[.:：．、)）]|(?=\p{Script=Han}))/u;

/** Each record of ToMBench is a question in Chinese and its translation, and becomes two rows. */
export async function openTomBench(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, ANSWER))) return null;
  const table = await source.table();
  // An output answers one of the two languages, and nothing says which.
  if (table.columns.some((name) => isKnownColumn(name, ["output"]))) return null;
  const notices = new Notices();

  async function* readRecords(): AsyncGenerator<FileRow[]> {
    for await (const record of table.records(source.file, notices)) {
      const cells = new Cells(record);
      const present = LANGUAGES.filter(({ story }) => !isBlank(cells.text(story)));
      const [first] = present;
      if (!first) throw badFile(cells.place, "the story is empty. Fill it in, or remove the row.");
      const link = linkByStory(cells.text(first.story));
      yield present.map((language) => toRow(cells, language, link));
    }
  }

  return {
    format: "tombench",
    dataset: datasetOf("ToMBench", source.stem, TERMS.tomBench),
    rows: expandRecords(
      readRecords(),
      'one for each language. Filter on "language" to see one',
      notices,
    ),
    notices: notices.list,
  };
}

function toRow(cells: Cells, names: Language, link: FileRow["metadata"]): FileRow {
  const { language } = names;
  const question = cells.text(names.question);
  if (isBlank(question)) {
    throw badFile(cells.place, `the ${language} question is empty. Fill it in, or remove the row.`);
  }
  const options = LETTERS.map((letter) => withoutLabel(cells.text(names.option + letter), letter));
  const ability = cells.text("能力\nABILITY").trim();
  return itemRow(
    {
      story: cells.text(names.story),
      question,
      answer: optionAt(cells.text(ANSWER), options, cells.place),
      choices: options.filter((option) => option !== ""),
    },
    {
      language,
      dimension: ability.split(":", 1)[0]?.toLowerCase() || null,
      ability: ability || null,
      index: cells.get("序号\nINDEX"),
      ...link,
    },
  );
}

function withoutLabel(option: string, letter: string): string {
  const text = option.trim();
  const label = LABEL.exec(text);
  return label?.[1] === letter ? text.slice(label[0].length).trim() : text;
}
