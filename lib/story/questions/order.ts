import { ARTICLES, tokenize, wordSet } from "#lib/text/tokens.ts";
import { LOOKING, THINKING } from "./cursor.ts";

const KNOWING = wordSet("know knows knew aware realize realizes realise realises");
const VIEWPOINTS = wordSet("perspective belief");
const ACTING = /\b(?:what|how) (?:will|would) .{1,60}\b(?:do|say|act|react|respond)\b/i;
const PLAIN_FACT =
  /^(?:where|in (?:which|what) \w+) (?:is|are|was|were) |^what(?: is|['’]s| was) (?:really |actually )?in(?:side)? /i;
const OTHER_ATTITUDES = /\b(?:going to|likely|supposed|feel|want|hop|plan|intend|accord|mind|say)/i;
const SECOND_ALTERNATIVE = /,? or (?:does|do|did|will|would|is)\b/i;

/** How many minds deep a question asks, from its wording alone; `null` where that does not tell. */
export function orderFromWording(question: string): number | null {
  if (/\p{sc=Han}/u.test(question)) return null;
  const [asked = ""] = question.split(SECOND_ALTERNATIVE, 1);
  const words = tokenize(asked).map((token) => token.word);
  const asksWhere = words.includes("where") || words.includes("which");
  const minds = words.filter((word, index) => {
    const previous = words[index - 1] ?? "";
    if (VIEWPOINTS.has(word)) return !ARTICLES.has(previous);
    // Neither "do you think" nor "the expected rain" is a character's mind.
    if (previous === "you" || previous === "as" || ARTICLES.has(previous)) return false;
    return THINKING.has(word) || KNOWING.has(word) || (asksWhere && LOOKING.has(word));
  }).length;
  if (minds > 0) return minds + (/\bwill do\b/i.test(asked) ? 1 : 0);
  if (ACTING.test(asked)) return 1;
  return PLAIN_FACT.test(asked) && !OTHER_ATTITUDES.test(asked) ? 0 : null;
}
