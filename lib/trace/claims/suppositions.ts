// What a trace entertains without asserting it: conditions, options, and searches after the first.
import type { Clause } from "./clause.ts";
import type { Statement } from "./statement.ts";
import type { Term } from "./terms.ts";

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

/** What hangs on an "if" is not asserted, and a counterfactual implies that it was not so. */
export function underCondition(
  statements: Statement[],
  roots: Clause[],
  terms: Term[],
): Statement[] {
  const condition = roots.find(({ link }) => link === "if");
  if (!condition) return statements;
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

/** "Then she will look in the box", which follows a failed search if one was told of. */
export function isNextSearch({ verb, marks }: Clause): boolean {
  return (
    verb === "look" &&
    (marks.has("sequel") || marks.has("ownSequel") || marks.has("later") || marks.has("second"))
  );
}
