import { TRAITS } from "./nouns.ts";

const SPAN = String.raw`(?:a few|a couple of|a little|a short|an?|some|several|two|five|ten|\d{1,3}) (?:second|minute|moment|hour|day|while|bit|time)s?`;
const PART_OF_DAY = "(?:day|morning|afternoon|evening|night)";
const LONG_SPAN = String.raw`(?:(?:a few|a couple of|half an|an?|one|some|several|many|two|three|\d{1,3}) )?(?:hour|day|week|month|year)s?`;
const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const TIME_JUMPS = [
  `(?:(?:later|early|late) )?(?:on )?(?:one|that|this|(?:the )?next|the following|(?:in|during) the) (?:same )?(?:${PART_OF_DAY}|week)`,
  `${LONG_SPAN} (?:later|after(?:wards?|(?=,)))|after ${LONG_SPAN}|(?:much|some ?time|a while) later`,
  `(?:late )?at (?:night|midnight|noon|dawn)|in the middle of the night|overnight|tonight|on ${WEEKDAY}`,
  "after (?:lunch|dinner|breakfast|school|work)(?=,)",
];
const FLASHBACKS = [
  `last (?:night|week)|the (?:previous ${PART_OF_DAY}|${PART_OF_DAY} before(?=[,.]|$))`,
  "beforehand|(?:before|prior to|by) (?:that|this|then)(?=[,.]|$)",
];
const MEANTIME =
  "in the (?:meantime|meanwhile|interim)|(?:during|in) (?:that|this) time|in between(?=,)";
const TRAIT = `(?:(?:very|feeling) )?(?:hungry|thirsty|tired|happy|sad|bored|excited|angry|cheerful)`;
const wholePhrases = (phrases: string[]): RegExp =>
  new RegExp(String.raw`\b(?:${phrases.join("|")})\b`, "gi");

const TIME_PHRASES = [
  `(?:after|for) ${SPAN}`,
  `${SPAN} later`,
  "once upon a time|(?:at|in) the (?:start|beginning|end)(?! of)|at first",
  "after (?:that|this)(?=,)|shortly after(?:wards?|(?=,))|for (?:later|safekeeping)",
  "right away",
];

/** Set phrases and contractions, as the plainer words that the grammar knows. */
const REWORDINGS: [RegExp, string][] = [
  [/’/g, "'"],
  [wholePhrases(FLASHBACKS), "earlier"],
  [wholePhrases([MEANTIME]), "meanwhile"],
  [wholePhrases(TIME_JUMPS), "much-later"],
  [/(?<!much-)\blater on\b/gi, "later"],
  [wholePhrases(TIME_PHRASES), "then"],
  [
    new RegExp(
      String.raw`\b(back|home|in|returns|returned|arrives|arrived|leaves|left|up) ${TRAIT}(?: and ${TRAIT})?(?=[.,]|$| and )`,
      "gi",
    ),
    "$1",
  ],
  [/\b(?:by|on) (?:himself|herself|his own|her own)(?=[.,]|$| and | in )/gi, "alone"],
  [/\b(every(?:one|body)) (?:but|except for|apart from|other than)\b/gi, "$1 except"],
  [/\b(\p{L}{1,30})'s back (is|was) turned\b/giu, "$1 $2 not looking"],
  [/\bhis back (is|was) turned\b/gi, "he $1 not looking"],
  [/\bher back (is|was) turned\b/gi, "she $1 not looking"],
  [
    /\b(?:has|had) (?:his|her) back turned\b|\b(?:looks|looked|(?:is|was) looking) the other way\b|\b(?:is|was) (?:looking|facing) away\b/gi,
    "is not looking",
  ],
  [/\bbehind (\p{L}{1,30})'s back\b/giu, "without $1 seeing"],
  [/\b(?:refuses?|refused) to believe\b/gi, "does not believe"],
  [
    /\b(?:(?:goes|go|went) to take|(?<!to )takes?|took) a (?:shower|bath)\b|\b(?:goes|go|went) to (?:shower|bathe|answer the door(?:bell)?)\b/gi,
    "goes away",
  ],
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
  [/^at home\b/i, "in the house"],
  [/\bon top of\b/gi, "on"],
  [/\bas soon as\b/gi, "after"],
  [/\bin secret\b|\bwithout being (?:seen|noticed)\b/gi, "secretly"],
  [/\bun(?:known|beknownst|seen) (?:to|by) (\p{L}{1,30})/giu, "without $1 knowing"],
  [/\b(?:in|during) (\p{L}{1,30})'s absence\b/giu, "while $1 is away"],
  [/\b(?:in|during) her absence\b/gi, "while she is away"],
  [/\b(?:in|during) his absence\b/gi, "while he is away"],
  [/\b(?:shows?|turns?) up\b|\b(?:drops?|stops?) by\b/gi, "arrives"],
  [/\b(?:showed|turned) up\b|\b(?:dropped|stopped) by\b/gi, "arrived"],
  [/\b(?:takes?|took|sets?) off(?= from| for|[.,]|$)/gi, "leaves"],
  [/\b(?:takes?|took) a (?:walk|stroll)\b/gi, "goes out"],
  [/\b(?:makes?|made) (?:his|her|their) way\b/gi, "goes"],
  [/\b(?:falls? asleep|takes? a nap|(?:goes|go) to sleep)\b/gi, "sleeps"],
  [/\b(?:fell asleep|took a nap|went to sleep)\b/gi, "slept"],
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
