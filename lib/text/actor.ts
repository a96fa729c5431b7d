const CAPITALISED = /(?<![\p{L}\p{N}])\p{Lu}[\p{L}\p{N}-]*/gu;
const TITLE = /^(?:Mr|Mrs|Ms|Dr)$/;
const ANOTHERS = /^['’]s\b(?! (?:perspective|point of view))/;

const ASKING = "Wh(?:ere|at|ich|o|en|y)|How|Do(?:es)?|Did|Is|Are|Was|Were|Will|Would|Can|Could";
const POINTING = "I|It|He|She|They|We|You|There|Th(?:e|is|at|ese|ose)|An?|Each|Both|All";
const ANYONE = "(?:Some|Every|Any|No)(?:one|body|thing)?";
const LINKING = "In|If|After|Before|Once|While|Since|Then|Now|Next|Later|Given|Suppose|Assume";
const NO_NAME = new RegExp(`^(?:${ASKING}|${POINTING}|${ANYONE}|${LINKING})$`);

const ADVERB = "then|now|still|first|later|never|[a-z]{1,12}ly";
const REGULAR_VERB = String.raw`(?!(?:this|his|its|as)\b)[a-z]{1,15}(?:s|ed)`;
const OTHER_VERB =
  "will|would|did|had|can|could|may|might|went|left|came|took|put|saw|thought|knew";
const AS_SUBJECT = new RegExp(
  String.raw`^(?:, who)? (?:(?:${ADVERB}) )?(?:${REGULAR_VERB}|${OTHER_VERB})\b|^ and \p{Lu}`,
  "u",
);
const LOOK_AHEAD = 60;

/** The people that a question names, in order. "Ann's bag" is not Ann, but "Ann's perspective" is. */
export function peopleIn(question: string): string[] {
  const people: string[] = [];
  for (const { 0: word, index } of question.matchAll(CAPITALISED)) {
    const following = question.slice(index + word.length, index + word.length + LOOK_AHEAD);
    if (NO_NAME.test(word) || TITLE.test(word) || ANOTHERS.test(following)) continue;
    // Any first word has a capital, so it is a name only where a verb follows.
    if (index > 0 || AS_SUBJECT.test(following)) people.push(word);
  }
  return [...new Set(people)];
}

export function actorOf(question: string): string | null {
  return peopleIn(question)[0] ?? null;
}
