import path from "node:path";
import { traceNameOf } from "#lib/schema/files/companions.ts";
import { findCompanion } from "../companions.ts";
import { isBlank, LINE_BREAK } from "../containers/text.ts";
import { badFile, type Place, quote, recordTooLarge } from "../faults.ts";
import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import { readLines } from "../json/json-lines.ts";
import { MAX_RECORD_BYTES } from "../limits.ts";
import type { Source } from "../source.ts";
import { linkByStory } from "./common/links.ts";
import { itemRow } from "./common/rows.ts";
import { datasetOf, TERMS } from "./terms.ts";
import { kindOfQuestion, tomiSlices } from "./tomi-tags.ts";

const NUMBERED_LINE = /^(\d+)\s+(\S.*)$/;
const QUESTION_LINE = /^\d+\s+Where\b[^?]*\?/;
const PLAIN_WORDING = / (?:entered|exited|is in|moved|likes|dislikes|loves|hates) the /;
const QUESTION_TAG = /memory|reality|(?:first|second)_order_\d_(?:no_)?tom/;
const STORY_TAG = /(?:true|false|second_order_false)_belief/;
const TRACE_LINE = new RegExp(`^(?:\\w+,)*(${QUESTION_TAG.source}),(${STORY_TAG.source})$`);
const LINES_SAMPLED = 200;
const MAX_TRACE_LINE_LENGTH = 10_000;

interface Question {
  place: Place;
  story: string;
  question: string;
  answer: string;
}

interface Tags {
  place: Place;
  questionType: string;
  storyType: string;
}

/** ToMi's numbered stories, in their own or in paraphrased wording, with the tags of a `.trace`. */
export async function openTomi(source: Source): Promise<OpenedFile | null> {
  const { file, stem } = source;
  const text = (await source.firstText()).trimStart();
  const lines = text.split(LINE_BREAK, LINES_SAMPLED).map((line) => line.trim());
  const [first = ""] = lines;
  if (matchTags(first)) {
    throw badFile(
      { file },
      `this holds only the tags of ToMi's questions. Import ${stem}.txt, with this file beside it or dropped together with it.`,
    );
  }
  const isQuestion = (line: string): boolean => QUESTION_LINE.test(line);
  const asksAsTomi = lines.some((line) => isQuestion(line) && kindOfQuestion(line) !== null);
  if (!/^1\s/.test(first) || !asksAsTomi) return null;

  const sentences = lines.filter((line) => !isBlank(line) && !isQuestion(line));
  const plain = sentences.filter((line) => PLAIN_WORDING.test(line));
  const isParaphrased = plain.length < sentences.length / 2;
  const traceName = traceNameOf(path.basename(file.name));
  const trace = findCompanion(file, traceName);
  const noTags = `No ${traceName} came with it, so the questions are not marked as true or false belief.`;
  const part = trace ? stem : `${stem} without tags`;
  return {
    format: "tomi",
    dataset: isParaphrased
      ? datasetOf("Paraphrased ToMi", part, TERMS.tomiParaphrased)
      : datasetOf("ToMi", part, TERMS.tomi),
    rows: trace ? readTagged(file, trace) : readUntagged(file),
    notices: trace ? [] : [noTags],
    companions: trace ? [trace] : [],
  };
}

async function* readUntagged(file: InputFile): AsyncGenerator<FileRow> {
  for await (const question of readQuestions(file)) yield toRow(question);
}

async function* readTagged(file: InputFile, trace: InputFile): AsyncGenerator<FileRow> {
  const advice = `Use the .trace that was made with ${file.name}, or take this one away.`;
  const allTags = readTags(trace);
  let count = 0;
  try {
    for await (const question of readQuestions(file)) {
      const { value: tags } = await allTags.next();
      if (!tags) {
        throw badFile(
          { file: trace },
          `it ends after ${count} questions, but ${file.name} has more. ${advice}`,
        );
      }
      if (!tags.questionType.startsWith(kindOfQuestion(question.question) ?? "")) {
        throw badFile(
          tags.place,
          `the tag ${quote(tags.questionType)} does not fit ${quote(question.question)} (${question.place.spot} of the stories). ${advice}`,
        );
      }
      count += 1;
      yield toRow(question, tags);
    }
    const { value: extra } = await allTags.next();
    if (extra) {
      throw badFile(extra.place, `${file.name} has only ${count} questions to tag. ${advice}`);
    }
  } finally {
    await allTags.return(undefined);
  }
}

function toRow({ story, question, answer }: Question, tags?: Tags): FileRow {
  const slices = tomiSlices(tags?.questionType ?? kindOfQuestion(question), tags?.storyType);
  return itemRow({ story, question, answer, choices: null }, { ...slices, ...linkByStory(story) });
}

async function* readQuestions(file: InputFile): AsyncGenerator<Question> {
  let story = "";
  let previous = 0;
  let unasked: Place | null = null;
  for await (const { line, text } of readLines(file)) {
    if (isBlank(text)) continue;
    const place = { file, spot: `line ${line}` };
    const [, number, content = ""] = NUMBERED_LINE.exec(text.trim()) ?? [];
    if (number === "1") {
      if (unasked) throw withoutQuestion(unasked);
      story = "";
      previous = 0;
    }
    previous += 1;
    if (Number(number) !== previous) {
      throw badFile(
        place,
        `${quote(text.trim())} should start with ${previous}, or with 1 for a new story. Mend its number, or restore the lines before it.`,
      );
    }
    if (content.includes("?")) {
      if (story === "") throw badFile(place, "this question has no story before it. Add one.");
      unasked = null;
      yield { place, story, ...splitQuestionLine(content, place) };
    } else {
      unasked ??= place;
      story += story === "" ? content : `\n${content}`;
      if (story.length > MAX_RECORD_BYTES) throw recordTooLarge(unasked);
    }
  }
  if (unasked) throw withoutQuestion(unasked);
}

/** The number after the answer is always 1. Editors may have turned the tabs into spaces. */
function splitQuestionLine(content: string, place: Place): { question: string; answer: string } {
  const end = content.indexOf("?") + 1;
  const [field = ""] = content.slice(end).trim().split("\t", 1);
  const words = field.split(/\s+/);
  const answer = words.slice(0, words.findLastIndex((word) => /\D/.test(word)) + 1).join(" ");
  if (answer === "") throw badFile(place, "the question has no answer. Add a tab and the answer.");
  return { question: content.slice(0, end), answer };
}

function withoutQuestion(place: Place): Error {
  return badFile(
    place,
    "the story that starts here has no question. Add one, or copy the file again if it was cut short.",
  );
}

async function* readTags(file: InputFile): AsyncGenerator<Tags, undefined> {
  for await (const { line, text } of readLines(file)) {
    if (isBlank(text)) continue;
    const place = { file, spot: `line ${line}` };
    const [, questionType, storyType] = matchTags(text.trim()) ?? [];
    if (!questionType || !storyType) {
      throw badFile(
        place,
        'this does not end in a question type and a story type, such as "memory,true_belief". Mend it, or take the file away.',
      );
    }
    yield { place, questionType, storyType };
  }
}

function matchTags(line: string): RegExpExecArray | null {
  return line.length > MAX_TRACE_LINE_LENGTH ? null : TRACE_LINE.exec(line);
}
