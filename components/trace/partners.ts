import type { Rule, Step } from "#lib/schema/record.ts";
import { tokenize, wordSet } from "#lib/text/tokens.ts";
import { mentionFinder } from "#lib/trace/candidates.ts";
import type { Choice, Part } from "./focus.ts";

/** A looping model can write megabytes in one step. */
const LENGTH_READ = 2000;

/** And tens of thousands of steps or rules, of which only the first are read for their subjects. */
const ROWS_READ = 10_000;

const ACTS = [
  wordSet("leave leaves left leaving exit exits exited exiting away absent absence"),
  wordSet("move moves moved moving put puts placed hide hides hid take takes took"),
  wordSet("tell tells told telling say says said claim claims claimed hear hears heard"),
  wordSet("look looks looked looking search searches see sees saw seen watch watches watched"),
];

/** What the three panes list. */
export interface Parts {
  sentences: string[];
  rules: Pick<Rule, "text" | "status" | "firings">[];
  steps: Pick<Step, "text" | "claims">[];
  /** The story's people and places. */
  names: string[];
}

/** Indexes, in order. */
export type Partners = Record<Part, number[]>;

export const NO_PARTNERS: Partners = { sentence: [], rule: [], step: [] };

interface Subjects {
  acts: ReadonlySet<string>[];
  names: string[];
}

function subjectReader(names: string[]): (text: string) => Subjects {
  const findNames = mentionFinder(names);
  return (text) => {
    const tokens = tokenize(text.slice(0, LENGTH_READ));
    return {
      acts: ACTS.filter((words) => tokens.some(({ word }) => words.has(word))),
      names: findNames(tokens).map(({ candidate }) => candidate),
    };
  };
}

/** A rule that names nobody is about anybody, and one that names no act is about any. */
function speaksOf(rule: Subjects, text: Subjects): boolean {
  if (rule.acts.length === 0 && rule.names.length === 0) return false;
  const sharesAct = rule.acts.length === 0 || rule.acts.some((act) => text.acts.includes(act));
  const sharesName = rule.names.length === 0 || rule.names.some((one) => text.names.includes(one));
  return sharesAct && sharesName;
}

function indexesWhere<Row>(rows: Row[], holds: (row: Row, index: number) => boolean): number[] {
  return [...rows.keys()].filter((index) => holds(rows[index] as Row, index));
}

/**
 * Steps and sentences meet in the steps' claims. A rule that was run goes with the sentences at
 * which it fires; otherwise, and among the steps, with whatever it speaks of.
 */
export function partnersOf(choice: Choice, parts: Parts): Partners {
  const { sentences, rules, steps } = parts;
  const subjectsOf = subjectReader(parts.names);

  function rulesAbout(text = ""): number[] {
    const subjects = subjectsOf(text);
    return indexesWhere(rules.slice(0, ROWS_READ), (rule) =>
      speaksOf(subjectsOf(rule.text), subjects),
    );
  }

  function goesWith(rule: Parts["rules"][number], sentence: number): boolean {
    if (rule.status !== "unchecked") return rule.firings.some((at) => at.sentence === sentence);
    return speaksOf(subjectsOf(rule.text), subjectsOf(sentences[sentence] ?? ""));
  }

  switch (choice.part) {
    case "sentence":
      return {
        sentence: [],
        rule: indexesWhere(rules.slice(0, ROWS_READ), (rule) => goesWith(rule, choice.index)),
        step: indexesWhere(steps, ({ claims }) =>
          claims.some((claim) => claim.sentences.includes(choice.index)),
        ),
      };
    case "rule": {
      const rule = rules[choice.index];
      if (!rule) return NO_PARTNERS;
      const subjects = subjectsOf(rule.text);
      return {
        sentence: indexesWhere(sentences.slice(0, ROWS_READ), (_, index) => goesWith(rule, index)),
        rule: [],
        step: indexesWhere(steps.slice(0, ROWS_READ), ({ text }) =>
          speaksOf(subjects, subjectsOf(text)),
        ),
      };
    }
    case "step": {
      const step = steps[choice.index];
      const deciding = new Set(step?.claims.flatMap((claim) => claim.sentences));
      return {
        sentence: indexesWhere(sentences, (_, index) => deciding.has(index)),
        rule: rulesAbout(step?.text),
        step: [],
      };
    }
  }
}
