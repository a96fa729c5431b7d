import { wordSet } from "#lib/text/tokens.ts";
import { isRoomNoun } from "./nouns.ts";
import { verbOf } from "./verbs.ts";
import { isGrammarWord, type Word } from "./words.ts";

/** Words that say what somebody can perceive or knows, so that no remark with one is harmless. */
const TELLING = wordSet(`aware unaware ignorant oblivious conscious unconscious sure certain unsure
  convinced informed misled visible invisible hidden known blind deaf asleep awake absent present
  busy occupied preoccupied absorbed engrossed close far next adjacent witness lookout liar psychic
  noise sound alarm bell voice mirror camera note suspicious responsible surprised missing empty`);

const NOUN = String.raw`(?:(?:the|an?|his|her) )?\w+(?: \w+){0,2}`;
const DEGREE = "(?:(?:always|so|very|really|quite|totally|absolutely|just) )?";
const IS = `NAME (?:is|was) ${DEGREE}`;
const CRAZE = "(?:crazy|crazed|mad|obsessed|a?holic|fever|mania|addicted|happy|loving)";
const FONDNESS =
  "(?:passion|weakness|fondness|liking|taste|craving|thing|spot|aversion|fear|phobia|crush|obsession)";

/** The shapes in which English says how somebody feels about a thing. */
const FEELINGS = new RegExp(
  `^(?:${[
    String.raw`${IS}(?:\w+|in love|in awe|fed up|put off|turned off|grossed out|freaked out|head over heels) (?:by|with|about|of|for|over) ${NOUN}`,
    `${IS}(?:keen on|hooked on|big on|sweet on|fixated on|interested in|\\w+ed at|mad at|angry at) ${NOUN}`,
    `${IS}(?:partial|addicted|allergic|devoted|attached|averse|attracted|drawn|indifferent) to ${NOUN}`,
    String.raw`${IS}an? \w+(?: \w+){0,3}(?: (?:of|for) ${NOUN})?`,
    String.raw`NAME (?:is|was|has|had) (?:an? \w+ case of )?(?:\w+ ){1,3}${CRAZE}`,
    String.raw`NAME (?:has|had) an? (?:\w+ )?${FONDNESS} (?:for|of|to|on|with) ${NOUN}`,
    `NAME (?:can|could) not (?:stand|bear|abide|resist|stomach|tolerate|get enough of|live without) ${NOUN}`,
    String.raw`NAME would (?:\w+ anything|die|kill) for ${NOUN}`,
    String.raw`NAME (?:is )?never (?:\w+ ){0,2}without ${NOUN}`,
    String.raw`the \w+(?: \w+)? (?:is|was) \w+ to NAME`,
    String.raw`the \w+(?: \w+)? (?:turns|makes|gets on|gives) NAME (?:stomach|nerves|skin crawl|blood boil|sick|ill|happy|sad|angry|the creeps)`,
    String.raw`(?:it is|it was) (?:an? )?(?:\w+ )?(?:sunny|rainy|raining|snowing|cold|warm|hot|day|morning|afternoon)(?: outside)?`,
  ].join("|")})$`,
);
/** "The hat delights Emily", with a verb that has nothing to do with places or perceiving. */
const AFFECTS = /^the (\w+(?: \w+)?) (\w+s) NAME$/;

/** Verbs that a feeling's wording may borrow without their usual sense. */
const IDIOMS =
  /\b(?:taken with|put off|turned off|never \w+ without|stand|get enough|live without|turns|gets on|gives|moved by|drawn to|head over)\b/;

/** Whether a sentence only tells of a feeling, a trait or the weather. */
export function isRemark(words: Word[]): boolean {
  const keys = words.map((word) => (word.isName ? "NAME" : word.key.replace(/[^\w-]/g, "x")));
  const text = keys
    .join(" ")
    .replace(/NAME(?: NAME)+/, "NAME")
    .replaceAll("-", " ");
  if (words.length > 14 || keys.some((key) => TELLING.has(key) || key === "and")) return false;
  const [, subject, verb] = AFFECTS.exec(text) ?? [];
  if (subject && verb) return !isRoomNoun(subject) && !verbOf(verb) && !isGrammarWord(verb);
  if (!FEELINGS.test(text) || text.split("NAME").length > 2) return false;
  return !hasPlainSense(text.replace(IDIOMS, "felt of"));
}

function hasPlainSense(text: string): boolean {
  const [, predicate = ""] =
    /\b(?:is|was) (\w+) (?:by|with|about|of|for|over|to|at)\b/.exec(text) ?? [];
  const verbClass = verbOf(predicate)?.class;
  if (isGrammarWord(predicate) || predicate.endsWith("ing")) return true;
  if (verbClass && !/^(?:like|pastime|alter)$/.test(verbClass)) return true;
  return /\b(?:while|when|who|that|it(?! (?:is|was))|inside|outside|behind|in the|at the (?:door|window))\b/.test(
    text,
  );
}
