import type { Item, Metadata } from "#lib/schema/item.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import {
  type Headerless,
  isOptionRow,
  openHeaderless,
  readOptionRow,
} from "./common/headerless.ts";
import { familyBy, linkByStory } from "./common/links.ts";
import { itemRow } from "./common/rows.ts";
import { withShuffledOptions } from "./common/shuffle.ts";
import { datasetOf, TERMS } from "./terms.ts";

interface Author {
  name: string;
  credit: string;
  optionCount: number;
  wrote(question: string, options: string[]): boolean;
}

/** The tables share one layout, so only their wording tells them apart. */
const AUTHORS: Author[] = [
  {
    name: "Ullman",
    credit: "Ullman",
    optionCount: 3,
    wrote: (_, options) => options.some((option) => option.endsWith("has no guess")),
  },
  {
    name: "Dodell-Feder",
    credit: "Dodell-Feder et al.",
    optionCount: 2,
    wrote: (_, options) => options.toSorted().join().toLowerCase() === "no,yes",
  },
  {
    name: "Kosinski",
    credit: "Kosinski",
    optionCount: 2,
    wrote: (question) => question.includes(" think is in "),
  },
];

/** The false-belief stories that BigToM's repository collects from earlier studies. */
export async function openClassicTable(source: Source): Promise<OpenedFile | null> {
  const table = await openHeaderless(source, isOptionRow);
  const author = table && authorOf(table, source.stem);
  if (!table || !author) return null;
  const notices = new Notices();
  const terms = { ...TERMS.classic, credit: author.credit };
  const opened = {
    format: "classic-false-belief",
    dataset: datasetOf(author.name, source.stem, terms),
    rows: readRows(table, author, notices),
    notices: notices.list,
  };
  return withShuffledOptions(opened, source.file);
}

/** Twins alter a detail of the story and ask the same question. */
export function familyOfTwins({ question }: Item): Metadata {
  return familyBy(question);
}

function authorOf({ sample }: Headerless, stem: string): Author | undefined {
  function wroteMost({ wrote, optionCount }: Author): boolean {
    const own = sample.filter(([, question = "", ...options]) =>
      wrote(question, options.slice(0, optionCount)),
    );
    return own.length >= sample.length / 2;
  }
  const isInName = ({ name }: Author): boolean => stem.toLowerCase().includes(name.toLowerCase());
  return AUTHORS.find(isInName) ?? AUTHORS.find(wroteMost);
}

async function* readRows(
  table: Headerless,
  author: Author,
  notices: Notices,
): AsyncGenerator<FileRow> {
  for await (const row of table.rows(notices)) {
    const { item, extra } = readOptionRow(row, author.optionCount, notices);
    yield itemRow(item, { ...linkByStory(item.story), ...familyOfTwins(item), ...extra });
  }
}
