import { z } from "zod";
import {
  type Item,
  LINK_COLUMN,
  type Metadata,
  SET_COLUMN,
  SET_SIZE_COLUMN,
} from "#lib/schema/item.ts";
import { itemKey } from "#lib/trace/item-keys.ts";
import { quote } from "../faults.ts";
import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { hasColumns } from "./common/adapted-table.ts";
import { readKeyedJson, sampleEntry } from "./common/keyed-json.ts";
import { expandRecords, itemRow } from "./common/rows.ts";
import { parseShape, shapedRecords, Text } from "./common/shapes.ts";
import { withShuffledOptions } from "./common/shuffle.ts";
import { datasetOf, TERMS } from "./terms.ts";

const Answer = z.union([z.string(), z.array(z.string())]);
const Question = z.object({
  question: Text,
  question_type: z.string(),
  correct_answer: Answer,
  wrong_answer: Answer.nullish(),
  tom_type: z.string().nullish(),
  missed_info_accessibility: z.string().nullish(),
});
type Question = z.infer<typeof Question>;

/** All that is asked about one piece of information in a conversation. */
const QuestionSet = z.object({
  set_id: z.union([z.string(), z.number()]),
  full_context: Text,
  factQA: Question.extend({ question_type: z.string().default("fact"), correct_answer: Text }),
  beliefQAs: z.array(Question),
  answerabilityQA_list: Question.nullish(),
  answerabilityQAs_binary: z.array(Question),
  infoAccessibilityQA_list: Question.nullish(),
  infoAccessibilityQAs_binary: z.array(Question),
});
type QuestionSet = z.infer<typeof QuestionSet>;

const Conversation = z.object({ narrative: Text, questions: z.array(Question) });
const ConversationSign = z.object({
  questions: z.tuple([z.object({ question_type: z.string().regex(/^tom:/) })], z.unknown()),
});

const MISSTATED =
  "Some questions on who knows a fact quote another set's fact, so their gold may not fit. They are marked in the column `fact`, and left out of the all-or-nothing scores.";
const WHY_MORE = "each holds a conversation with several questions";
const YES_OR_NO = ["yes", "no"];

/** `fantom_v1.json`, with the whole conversation as each question's story. */
export async function openFantom(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "full_context", "factQA", "beliefQAs"))) return null;

  const notices = new Notices();

  async function* readRecords(): AsyncGenerator<FileRow[]> {
    for await (const { value: set } of shapedRecords(source, QuestionSet, notices)) {
      const id = String(set.set_id);
      yield setRows(set.full_context, questionsOf(set), { link: id, set: id });
    }
  }

  const dataset = datasetOf("FANToM", source.stem, TERMS.fantom);
  const rows = expandRecords(readRecords(), WHY_MORE, notices);
  const opened = { format: "fantom", dataset, rows, notices: notices.list };
  return withShuffledOptions(opened, source.file, hasWrittenOptions);
}

/** EnigmaToM's reshaping, which maps an id to a conversation and its questions. */
export async function openFantomCopy(source: Source): Promise<OpenedFile | null> {
  if (!ConversationSign.safeParse(await sampleEntry(source)).success) return null;
  const dataset = datasetOf("FANToM", source.stem, TERMS.fantomCopy);
  const notices = new Notices();
  const rows = expandRecords(readCopy(source.file, notices), WHY_MORE, notices);
  const opened = { format: "fantom-copy", dataset, rows, notices: notices.list };
  return withShuffledOptions(opened, source.file, hasWrittenOptions);
}

const isBelief = (one?: Question): boolean => one?.question_type.startsWith("tom:belief") ?? false;

/** The copy puts the last set's fact in front of every set's questions on who knows it. */
function repeatsOneFact(sets: Question[][]): boolean {
  const leads = sets
    .flat()
    .filter(({ question_type: type }) => type.startsWith("tom:answerability"))
    .map(({ question }) => question.split("\n", 1)[0]);
  return new Set(leads).size === 1;
}

async function* readCopy(file: InputFile, notices: Notices): AsyncGenerator<FileRow[]> {
  for (const [link, value] of await readKeyedJson(file)) {
    const place = { file, spot: `conversation ${quote(link)}` };
    const { narrative, questions } = parseShape(Conversation, value, place);
    const sets = splitIntoSets(questions);
    const misstatedSets = repeatsOneFact(sets) ? sets.length - 1 : 0;
    yield sets.flatMap((set, index) => {
      const misstated = index < misstatedSets ? set.filter((one) => !isBelief(one)) : [];
      const sound = set.filter((one) => !misstated.includes(one));
      if (misstated.length > 0) notices.add(MISSTATED);
      return [
        ...setRows(narrative, sound, { link, set: `${link}-${index + 1}` }),
        ...misstated.map((one) =>
          toRow(narrative, one, { [LINK_COLUMN]: link, fact: "another set's" }),
        ),
      ];
    });
  }
}

/** The copy runs a conversation's sets together. Each begins with its belief questions. */
function splitIntoSets(questions: Question[]): Question[][] {
  const sets: Question[][] = [];
  for (const [index, question] of questions.entries()) {
    if (index === 0 || (isBelief(question) && !isBelief(questions[index - 1]))) sets.push([]);
    sets.at(-1)?.push(question);
  }
  return sets;
}

function setRows(
  story: string,
  questions: Question[],
  ids: { link: string; set: string },
): FileRow[] {
  const size = new Set(questions.map(({ question }) => itemKey({ story, question }, ""))).size;
  const grouping = { [LINK_COLUMN]: ids.link, [SET_COLUMN]: ids.set, [SET_SIZE_COLUMN]: size };
  return questions.map((question) => toRow(story, question, grouping));
}

/** "Who knows this?" needs the fact before it, as the authors' evaluation puts it. */
function questionsOf(set: QuestionSet): Question[] {
  const { factQA: fact } = set;
  const after = (lead: string, questions: (Question | null | undefined)[]): Question[] =>
    questions.flatMap((one) =>
      one ? { ...one, question: `${lead}\nQuestion: ${one.question}` } : [],
    );
  return [
    fact,
    ...set.beliefQAs,
    ...after(`Target: ${fact.question}`, [
      set.answerabilityQA_list,
      ...set.answerabilityQAs_binary,
    ]),
    ...after(`Information: ${fact.question} ${fact.correct_answer}`, [
      set.infoAccessibilityQA_list,
      ...set.infoAccessibilityQAs_binary,
    ]),
  ];
}

function hasWrittenOptions({ choices }: FileRow): boolean {
  return choices !== YES_OR_NO;
}

function toRow(story: string, asked: Question, grouping: Metadata): FileRow {
  const type = asked.question_type.replace(/^tom:/, "").replace(/:(?:in)?accessible$/, "");
  return itemRow(
    { story, question: asked.question, ...answerOf(asked) },
    {
      question_type: type.replace(":", "_"),
      question_order: orderOf(asked),
      condition: asked.missed_info_accessibility,
      tom_type: asked.tom_type,
      unaware: Array.isArray(asked.wrong_answer) ? asked.wrong_answer : null,
      ...grouping,
    },
  );
}

function answerOf(asked: Question): Pick<Item, "answer" | "choices"> {
  const { correct_answer: right, wrong_answer: wrong } = asked;
  if (Array.isArray(right)) return { answer: right.join(", ") || null, choices: null };
  // "no:long" marks a person who appears only in the whole conversation, not in its excerpt.
  if (asked.question_type.endsWith(":binary")) {
    return { answer: right.replace(/:long$/, ""), choices: YES_OR_NO };
  }
  return { answer: right, choices: typeof wrong === "string" && wrong ? [right, wrong] : null };
}

function orderOf({ question_type: type, tom_type: depth }: Question): number {
  if (!type.startsWith("tom:")) return 0;
  return depth?.startsWith("second-order") ? 2 : 1;
}
