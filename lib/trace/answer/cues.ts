import { anyPattern } from "#lib/text/patterns.ts";
import { wordSet } from "#lib/text/tokens.ts";
import { stem } from "../lexicon.ts";

/** What a question or a clause is about: a mind, the present facts, or the past. */
export type Topic = "belief" | "reality" | "past";

function stems(words: string): ReadonlySet<string> {
  return new Set([...wordSet(words)].map(stem));
}

export const THINKING = stems("think thought believe belief expect assume suppose reckon");
const ACTING = stems("look search check guess mind perspective view try head go goes open");
const REALITY = wordSet("really actually actual real reality fact truly now currently current");
const PAST = wordSet(`was were had initially originally beginning started start earlier previously
  saw seen left put puts placed places hid said told claimed says mention mentions mentioned
  describes described`);
export const MOVING = wordSet("moved moves transferred transfers took takes relocated switched");

export function topicOf(words: string[]): Topic | null {
  if (words.map(stem).some((word) => THINKING.has(word) || ACTING.has(word))) return "belief";
  if (words.some((word) => REALITY.has(word))) return "reality";
  return words.some((word) => PAST.has(word) || MOVING.has(word)) ? "past" : null;
}

export const DOUBTING = wordSet("could might may maybe perhaps possibly alternatively either");

export const STATES_ANSWER = anyPattern(
  String.raw`\b(?:answer|choice|option)\b(?: to (?:the|this|your) question)?\**(?: (?:is|would be|should be|must be|will be)\b|:)[:* ]{0,4}`,
  String.raw`\b(?:so|thus|I|I'll|I'd|I would|I will) (?:answer|choose|pick|go with)\b:? ?`,
  "答案(?:是|为|[:：])|(?:故|应|所以|因此)选择?",
);

export const CONCLUDES = anyPattern(
  String.raw`^\W{0,4}(?:so|then again|overall|ultimately|in (?:conclusion|summary|short))\b`,
  String.raw`\b(?:therefore|thus|hence|consequently|conclude|conclusion|as a result)\b|, so\b`,
  "所以|因此|综上",
);

export const CORRECTS = anyPattern(
  String.raw`\b(?:wait(?=[,.!:—…]| no\b| -)|I meant?\b|correction\b|scratch that|make that)`,
  String.raw`\b(?:on (?:second thoughts?|reflection)|sorry|oops|my mistake|or rather)\b`,
  String.raw`\b(?:actually,? no\b|no,? actually|let me (?:correct|reconsider))`,
  // "Actually, it is in the box" contrasts a belief with the facts, and takes nothing back.
  String.raw`(?:^|[.,;—…] ?)actually\b(?!.{0,40}(?:\bis|\bwas|'s) (?:in|on|now)\b)`,
  "等等|不对|更正",
);

// "She cannot tell" is about a character, and no refusal.
const NOT_A_CHARACTER = String.raw`(?<!\b(?:s?he|they) \w{0,5} ?)`;

export const REFUSES = anyPattern(
  String.raw`${NOT_A_CHARACTER}(?:not|n['’]t|unable to|impossible to|no way to|hard to) (?:be |possible to )?(?:\w{1,12}ly )?(?:determine|answer|tell|say|know for|infer|conclude)`,
  String.raw`\b(?:not enough|insufficient|no) (?:information|context|details)\b`,
  String.raw`(?:not|n['’]t) (?:\w{1,12}ly )?(?:specif|provide|mention|stated?\b|given\b|have enough)`,
  String.raw`\b(?:unknown|unclear|undetermined|indeterminate|uncertain|unsure|unanswerable)\b`,
  String.raw`\bI(?: do not| don['’]t| have no|['’]m not| am not) (?:know|idea|sure)|^\W{0,4}not sure`,
  String.raw`\bI (?:cannot|can['’]t|won['’]t) (?:help|assist)`,
  "无法(?:确定|判断|回答)|不确定|^我?不知道",
);

export const PLACEHOLDER = anyPattern(
  // A remark on an answer given elsewhere.
  String.raw`^th(?:e|is) answer (?:provided |above )?is (?:correct|accurate|confirmed|provided|above)\b[^:]{0,30}$`,
  String.raw`^[\s.…?_*"'<>[\]{}-]{0,8}$`,
  String.raw`^\W{0,2}(?:(?:your|the|insert|put) ){0,2}(?:final )?(?:answer|response|letter|option)(?: goes)?(?: here)?\W{0,4}$`,
  String.raw`^[[<{](?:\w{1,12}[ _])?(?:container|location|choice|name|place)[\]>}]$`,
  String.raw`^(?:n/a|null|tbd|todo|xxx|placeholder|container[ _]name|reasoning process here)\.?$`,
);
