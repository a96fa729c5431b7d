import { phraseKey } from "#lib/text/tokens.ts";
import type { Section } from "../output/section.ts";
import type { Question } from "./question.ts";

/** Where a model may have gone on to a task of its own. `bare` is a question with no label. */
export type Turn = { start: number; kind: "speaker" | "question" | "bare" };

const MOST_TURNS = 4;
const LINE_START = "(?:^|(?<=[.!。] ?))[#* ]{0,6}";
const NUMBERED_COLON = String.raw`(?: ?\d{1,3})?\*{0,2}[:：]`;
const SPEAKER = "Human|User|USER|Instruction|(?:New |Next )?(?:Story|Problem|Example)";
const QUESTION = "(?:New |Next |Follow-up )?[Qq]uestion|QUESTION|Q|问题";
const TURN_TOKEN = String.raw`<\|(?:im_start\|>user|user\|>|endoftext\|>|start_header_id\|>user)|<start_of_turn>user|\[INST\]`;
const TELLS_OF_THE_QUESTION =
  /^(?:the (?:question|task|problem)|it asks|we (?:are|need|must|want))\b/i;
// Far quicker than TURN at passing over the many outputs that have none.
const HINT = new RegExp(`(?:${SPEAKER}|${QUESTION})${NUMBERED_COLON}|${TURN_TOKEN}|\\?`);
const TURN = new RegExp(
  [
    `${LINE_START}(?:${SPEAKER})${NUMBERED_COLON}|${TURN_TOKEN}`,
    String.raw`${LINE_START}(?:${QUESTION})${NUMBERED_COLON}(?=\s{0,4}(?<question>.{0,300}))`,
    String.raw`^(?<bare>(?:Where|Which|Who|Does) [^?\n]{1,200}\?)`,
  ].join("|"),
  "gm",
);

/** The first few turns, less those inside thinking and those that repeat the question asked. */
export function findTurns(output: string, sections: Section[], question: Question): Turn[] {
  const turns: Turn[] = [];
  if (!HINT.test(output)) return turns;
  let seen = 0;
  for (const { index: start, groups } of output.matchAll(TURN)) {
    if (++seen > MOST_TURNS) break;
    const asked = groups?.question ?? groups?.bare;
    const isThinking = sections.some(
      (one) =>
        one.kind === "reasoning" &&
        one.source !== "heading" &&
        one.start <= start &&
        start < one.end,
    );
    if (isThinking || (asked && restates(asked, question))) continue;
    if (groups?.bare) turns.push({ start, kind: "bare" });
    else turns.push({ start, kind: asked === undefined ? "speaker" : "question" });
  }
  return turns;
}

function restates(asked: string, question: Question): boolean {
  return TELLS_OF_THE_QUESTION.test(asked) || phraseKey(asked).includes(phraseKey(question.text));
}

export function sectionsBefore(sections: Section[], end: number): Section[] {
  return sections
    .filter(({ start }) => start < end)
    .map((section) => ({ ...section, end: Math.min(section.end, end) }));
}
