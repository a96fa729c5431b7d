import { matchLocation } from "../companions.ts";
import { badFile, type Place } from "../faults.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { CONDITIONS, itemOf, slicesOf, type Template } from "./bigtom-conditions.ts";
import {
  type Headerless,
  isOptionRow,
  openHeaderless,
  readOptionRow,
} from "./common/headerless.ts";
import { familyBy, linkByStory } from "./common/links.ts";
import { expandRecords, itemRow } from "./common/rows.ts";
import { withShuffledOptions } from "./common/shuffle.ts";
import { datasetOf, TERMS } from "./terms.ts";

/** Two more follow, which only say how the template was made. */
const TEMPLATE_FIELDS = 17;
const TEMPLATE_SENTENCES = 5;
const OPENING_SENTENCES = 3;
const CONDITION_OPTIONS = 2;
const CONDITION_NAME = new RegExp(CONDITIONS.map(({ name }) => name).join("|"));
const CONDITION_IN_PATH = new RegExp(`(${CONDITION_NAME.source})[^/]*(?:/[^/]+)?$`);
const DOUBTFUL_GOLD =
  "In percept_to_belief, the published answer is the belief after an event that the story leaves out. It was kept, so read that condition's accuracy with care.";

/** `bigtom.csv`. Each template becomes a question in each of the benchmark's conditions. */
export async function openBigTomTemplates(source: Source): Promise<OpenedFile | null> {
  const table = await openHeaderless(source, isTemplateRow);
  if (!table) return null;
  const notices = new Notices();
  notices.add(DOUBTFUL_GOLD);
  const opened = {
    format: "bigtom",
    dataset: datasetOf("BigToM", source.stem, TERMS.bigTom),
    rows: expandRecords(
      readTemplates(table, notices),
      `each is a template for ${CONDITIONS.length} conditions`,
      notices,
    ),
    notices: notices.list,
  };
  return withShuffledOptions(opened, source.file);
}

/** One condition's `stories.csv`. Nothing in it says which; the name of its folder does. */
export async function openBigTomCondition(source: Source): Promise<OpenedFile | null> {
  const table = await openHeaderless(source, isOptionRow);
  if (!table) return null;
  const named = matchLocation(source.file, CONDITION_IN_PATH)?.[1];
  const condition = CONDITIONS.find(({ name }) => name === named);
  const fitting = table.sample.filter(isConditionRow);
  if (!condition && fitting.length < table.sample.length / 2) return null;

  const notices = new Notices();
  if (condition?.inference === "percept_to_belief") notices.add(DOUBTFUL_GOLD);
  if (!condition) {
    notices.add(
      "The condition is not known. Import the file inside its folder, or name it after that, as in 0_forward_belief_false_belief.csv.",
    );
  }

  async function* readRows({ rows }: Headerless): AsyncGenerator<FileRow> {
    for await (const row of rows(notices)) {
      const { item, extra } = readOptionRow(row, CONDITION_OPTIONS, notices);
      const slices = condition && slicesOf(condition);
      yield itemRow(item, { ...slices, ...linkByOpening(item.story), ...extra });
    }
  }

  const opened = {
    format: "bigtom-condition",
    dataset: datasetOf("BigToM", condition?.name ?? source.stem, TERMS.bigTom),
    rows: readRows(table),
    notices: notices.list,
    // The two control conditions of backward inference have the same bytes.
    circumstances: condition ? [condition.name] : [],
  };
  return withShuffledOptions(opened, source.file);
}

function isTemplateRow(cells: string[]): boolean {
  return cells.length >= TEMPLATE_FIELDS && cells.slice(5, 8).every((cell) => cell.endsWith("?"));
}

/** Two options, each a sentence that starts with the name that the story starts with. */
function isConditionRow([story = "", , ...options]: string[]): boolean {
  const [name] = story.split(" ", 1);
  return options.slice(0, CONDITION_OPTIONS).every((option) => option.startsWith(`${name} `));
}

/** The benchmark cuts its stories at every full stop, and its conditions follow from that. */
function sentencesOf(story: string): string[] {
  return story.split(/(?<=\.)/);
}

/** All conditions of a scenario open with the same sentences. */
function linkByOpening(story: string): FileRow["metadata"] {
  const opening = sentencesOf(story).slice(0, OPENING_SENTENCES).join("");
  return { ...linkByStory(opening), ...familyBy(opening) };
}

async function* readTemplates(table: Headerless, notices: Notices): AsyncGenerator<FileRow[]> {
  for await (const { cells, place } of table.rows(notices)) {
    const template = readTemplate(cells, place);
    yield CONDITIONS.map((condition) => {
      const slices = { ...slicesOf(condition), ...linkByOpening(template.opening) };
      return itemRow(itemOf(template, condition), slices);
    });
  }
}

function readTemplate(cells: string[], place: Place): Template {
  function field(number: number): string {
    const cell = cells[number - 1];
    if (cell) return cell;
    throw badFile(
      place,
      `field ${number} of a template's ${TEMPLATE_FIELDS} is empty or missing. Fill it in, or remove the row.`,
    );
  }

  const sentences = sentencesOf(field(1));
  if (sentences.length < TEMPLATE_SENTENCES) {
    throw badFile(
      place,
      `a template's story needs ${TEMPLATE_SENTENCES} sentences (context, desire, percept, belief, event), but this has ${sentences.length}. Add the rest, or quote a story that holds a semicolon.`,
    );
  }
  if (!field(6).includes("?")) {
    throw badFile(place, "field 6 should be the belief question. Quote any cell with a semicolon.");
  }
  const [initialBelief = "", ...event] = sentences.slice(OPENING_SENTENCES);
  return {
    opening: sentences.slice(0, OPENING_SENTENCES).join(""),
    initialBelief: initialBelief.trim(),
    event: event.join("").trim(),
    percept: { aware: field(2), unaware: field(3) },
    action: { aware: field(4), unaware: field(5) },
    beliefQuestion: field(6),
    actionQuestion: field(8),
    beliefAnswer: { aware: field(9), unaware: field(12) },
    actionAnswer: { aware: field(11), unaware: field(14) },
    randomEvent: field(15),
    randomPercept: { aware: field(16), unaware: field(17) },
  };
}
