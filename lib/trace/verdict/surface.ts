// What can be told of reasoning without reading the story.
import type { Call } from "#lib/schema/call.ts";
import { phraseTokens, tokenize, wordSet } from "#lib/text/tokens.ts";

/** The words of templates and of announcements that reasoning will follow. */
const FILLER = wordSet(`reasoning reason reasons process here step steps by thinking think thought
  thoughts your my the a an goes go insert put write explanation analysis placeholder todo tbd
  none null n na let me us i will we need to it this that through about carefully break down
  answer answers question final is so ok okay first now solve problem analyze analyse story
  detailed brief short one sentence line text and then out work figure find of in for`);

const FRAMING = wordSet(`the a an answer final correct is it be would will must should so therefore
  thus hence in at inside i think say my option choice obviously clearly`);

function everyWord(texts: string[], test: (word: string) => boolean): boolean {
  return texts.every((text) => tokenize(text).every(({ word }) => test(word)));
}

export function isPlaceholder(texts: string[]): boolean {
  return everyWord(texts, (word) => FILLER.has(word) || /^\d/.test(word));
}

export function onlyRestates(texts: string[], answer: string | null): boolean {
  if (answer === null) return false;
  const answerWords = new Set(phraseTokens(answer).map((token) => token.word));
  return everyWord(texts, (word) => answerWords.has(word) || FRAMING.has(word));
}

const TAIL_CHARACTERS = 1500;
const RUN_OF_WORDS = 4;
const FEWEST_RUNS = 12;
const MOST_NEW_RUNS = 0.34;

/** Whether the text ends by saying the same thing over and over. */
export function endsInLoop(output: string): boolean {
  const words = tokenize(output.slice(-TAIL_CHARACTERS))
    .map((token) => token.word)
    .filter((word) => !/^\d/.test(word));
  const runs = words.slice(RUN_OF_WORDS).map((_, at) => words.slice(at, at + RUN_OF_WORDS).join());
  return runs.length >= FEWEST_RUNS && new Set(runs).size <= runs.length * MOST_NEW_RUNS;
}

const ASKS_FOR_REASONING = /<think|step.by.step|reason|explain|\bcot\b|^think|^rules/i;
const ROOM_FOR_REASONING = /<\/?(?:think|reason|rules)|"(?:think|thought|reason)/i;

export function wasAskedToReason(calls: Call[], strategy: string | null): boolean {
  return (
    ASKS_FOR_REASONING.test(strategy ?? "") ||
    calls.some(
      ({ messages, prefill, output }) =>
        ROOM_FOR_REASONING.test(`${prefill ?? ""}${output}`) ||
        messages.some(({ content }) => ASKS_FOR_REASONING.test(content)),
    )
  );
}

const FINISHED = /[.!?。！？>}\]`]["'”’*)]{0,3}$/;

export function isCutOff({ output, finishReason }: Call): boolean {
  return finishReason === "length" || !FINISHED.test(output.trimEnd().slice(-4));
}

export function marksAnswer({ output }: Call): boolean {
  return /<answer>|answer\W{0,4}(?::|is\b)|\\boxed/i.test(output);
}
