// What a trace entertains without asserting it: conditions, options, and searches after the first.
import { wordSet } from "#lib/text/tokens.ts";
import type { Clause } from "../grammar/clause.ts";
import type { Term } from "../grammar/terms.ts";
import type { Statement } from "../statement.ts";

export function suppose(statement: Statement): void {
  statement.supposed = true;
  statement.tentative = true;
}

/** "If Ann had seen it, she would..." */
function isCounterfactual(condition: Clause, terms: Term[]): boolean {
  const isRemote = ({ word, start }: Term): boolean =>
    (word === "had" || word === "were") && start >= condition.start && start < condition.end;
  return terms.some(isRemote) && terms.some(({ word }) => /^(?:would|could|might)$/.test(word));
}

const OTHER_CASE = wordSet("normally ordinarily usually typically");
const NAMES_THING = new Set(["article", "this", "people"]);

/** "Without the call, he would...", "Normally he would...", "To look there, she would have to...". */
function imaginesOtherwise(terms: Term[]): boolean {
  const would = terms.findIndex(({ word }) => word === "would");
  if (would < 0) return false;
  const [first, second] = terms.filter(({ sense }) => sense.kind !== "link");
  const lacksThing = first?.word === "without" && NAMES_THING.has(second?.sense.kind ?? "");
  const statesAim = first?.word === "to" || first?.word === "for" || second?.word === "order";
  const isRequired = /^(?:have|need|require)$/.test(terms[would + 1]?.word ?? "");
  return lacksThing || OTHER_CASE.has(first?.word ?? "") || (statesAim && isRequired);
}

/** What hangs on an "if" is not asserted, and a counterfactual implies that it was not so. */
export function underCondition(
  statements: Statement[],
  roots: Clause[],
  terms: Term[],
): Statement[] {
  const condition = roots.find(({ link }) => link === "if");
  if (!condition) {
    const reason = roots.find(({ link }) => link === "because")?.start ?? Number.POSITIVE_INFINITY;
    if (imaginesOtherwise(terms)) statements.filter(({ start }) => start < reason).forEach(suppose);
    return statements;
  }
  const hangsFrom =
    condition.isFronted && condition !== roots.at(-1)
      ? condition
      : roots[roots.indexOf(condition) - 1];
  const isFree = ({ end }: Statement): boolean => end <= (hangsFrom ?? condition).start;
  const isContrary = isCounterfactual(condition, terms);
  return statements.flatMap((statement) => {
    if (isFree(statement)) return statement;
    suppose(statement);
    if (!isContrary) return statement;
    return statement.kind === "witness" ? { ...statement, negated: !statement.negated } : [];
  });
}

const POINTER = "(?:but |however, )?(?:this|that|it|which)(?: option| answer| choice)?";
const COPULA = "(?: is|['’]s| would be| seems)";
const WRONG = "(?:incorrect|wrong|false|not (?:right|correct|true|so|the case))";
const REJECTION = new RegExp(`^(?:${POINTER}${COPULA} )?${WRONG}(?:$|,| because| since| as )`, "i");
const OPTION = /^(?:option|choice|possibility|hypothesis|case|scenario) \w{1,3}$/i;

export function rejectsPrevious(sentence: string): boolean {
  return REJECTION.test(sentence);
}

export function announcesOption(sentence: string): boolean {
  return OPTION.test(sentence);
}

/** Two searches by one person, side by side with no "then", are the options being listed. */
export function areAlternatives(
  [one, ...more]: Statement[],
  [other, ...rest]: Statement[],
): boolean {
  if (one?.kind !== "action" || other?.kind !== "action" || more.length + rest.length > 0)
    return false;
  const areAsserted = !one.negated && !other.negated && !other.supposed;
  return areAsserted && one.who[0] === other.who[0] && one.value !== other.value;
}

/** "Then she will look in the box", which follows a failed search if one was told of. */
export function isNextSearch({ verb, marks }: Clause): boolean {
  return (
    verb === "look" &&
    (marks.has("sequel") || marks.has("ownSequel") || marks.has("later") || marks.has("second"))
  );
}
