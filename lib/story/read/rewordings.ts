import { TRAITS } from "./nouns.ts";

const SPAN = String.raw`(?:a few|a couple of|a little|a short|an?|some|several|two|five|ten|\d{1,3}) (?:second|minute|moment|hour|day|while|bit|time)s?`;
const PART_OF_DAY = "(?:day|morning|afternoon|evening|night)";
const TIME_PHRASES = [
  `(?:after|for) ${SPAN}`,
  `${SPAN} later`,
  `(?:one|that|this|the next|in the) ${PART_OF_DAY}`,
  "once upon a time|in the meantime|(?:at|in) the (?:start|beginning|end)(?! of)|at first|later on",
  "after (?:that|this|lunch|dinner|breakfast)(?=,)|shortly after(?:wards?|(?=,))|for (?:later|safekeeping)",
  "right away",
];

/** Set phrases and contractions, as the plainer words that the grammar knows. */
const REWORDINGS: [RegExp, string][] = [
  [/’/g, "'"],
  [new RegExp(String.raw`\b(?:${TIME_PHRASES.join("|")})\b`, "gi"), "then"],
  [/\b(?:can't|cannot)/gi, "can not"],
  [/n't\b|(?<=\b(?:does|did|is|was))nt\b/gi, " not"],
  [/\b(s?he|it|there)'s\b/gi, "$1 is"],
  [/\b(they)'re\b/gi, "$1 are"],
  [/\bout (?:of )?the (?:front |back )?door\b/gi, "out"],
  [/\b(out(?:side)?|instead) of\b/gi, "$1-of"],
  [/\boutside-of\b/gi, "out-of"],
  [/\b(inside|off) of\b/gi, "$1"],
  [/\bfrom (?:inside|under|behind|outside) (?=the|his|her)/gi, "from "],
  [/\bnext to\b/gi, "next-to"],
  [/\b(?:as a (?:joke|prank|trick)|out loud|the whole time)\b/gi, "also"],
  [/\b(?:in|into|to) (?:another|a different|the (?:next|other)) room\b/gi, "away"],
  [/\bin (?:front|full view) of (\p{Lu}\p{L}{1,30})(?=[.,]|$)/gu, "while $1 watches"],
  [/\b(?:sees?|saw|notices?|noticed|knows?|knew) nothing\b/gi, "does not see anything"],
  [/\b(hang|hangs|hanging|hung) (?:out|around)\b/gi, "$1"],
  [
    new RegExp(
      `, (?:who (?:is|was) )?(?:(?:now|very|feeling) )?(?:${[...TRAITS].join("|")})(?:,|(?=\\.|$))`,
      "gi",
    ),
    "",
  ],
  [/,? not (?:in|into|to) [^,]{1,30},? but(?= (?:in|into|to) )/gi, ""],
  [
    /\b(use|eat|ate|used|grate|grated)(s?) (?:some|a (?:bit|piece|little)) of it(?: for \w+ \w+)?/gi,
    "$1$2",
  ],
  [/\bon top of\b/gi, "on"],
  [/\bas soon as\b/gi, "after"],
  [/\bin secret\b|\bwithout being (?:seen|noticed)\b/gi, "secretly"],
  [/\bun(?:known|beknownst|seen) (?:to|by) (\p{L}{1,30})/giu, "without $1 knowing"],
  [/\b(?:in|during) (\p{L}{1,30})'s absence\b/giu, "while $1 is away"],
  [/\b(?:in|during) her absence\b/gi, "while she is away"],
  [/\b(?:in|during) his absence\b/gi, "while he is away"],
  [/\b(?:shows?|showed|turns?|turned) up\b|\b(?:drops?|dropped|stops?|stopped) by\b/gi, "arrives"],
  [/\b(?:takes?|took|sets?) off(?= from| for|[.,]|$)/gi, "leaves"],
  [/\b(?:takes?|took) a (?:walk|stroll)\b/gi, "goes out"],
  [/\b(?:makes?|made) (?:his|her|their) way\b/gi, "goes"],
  [/\b(?:(?:falls?|fell) asleep|(?:takes?|took) a nap|(?:goes|go|went) to sleep)\b/gi, "sleeps"],
  [/\b(?:to be found|(?:put|set|laid) to rest)\b/gi, "located"],
  [/\b(?:closes?|closed|shuts?|covers?|covered) (?:his|her|their) eyes\b/gi, "sleeps"],
  [/\b(?:opens?|opened) (?:his|her|their) eyes\b/gi, "wakes"],
  [/\b(?:looks?|looked|turns?|turned) (?:away|(?:his|her) back)\b/gi, "is not looking"],
  [/\bpaying attention\b/gi, "looking"],
  [/\b(?:has|have|had) no idea\b|\b(?:is|are|was|were) unaware(?: of)?\b/gi, "does not know"],
];

export function inPlainWords(sentence: string): string {
  const cased = /\p{Ll}/u.test(sentence) ? sentence : sentence.toLowerCase();
  return REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), cased);
}
