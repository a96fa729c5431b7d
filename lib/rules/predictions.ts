// What rules say of a story, so that they can be held against a question and against each other.
import { groupBy } from "#lib/lists/grouping.ts";
import { collapse, type StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import { hasRole } from "./logic.ts";
import type { Firing } from "./run-rule.ts";

export interface Prediction {
  place: string;
  /** The event that it rests on. Of two predictions, the later one knows more. */
  event: number;
}

/** Rules give places, so they are silent on contents and on who saw what. */
export function isPredictable({ matter, moment, test }: StoryQuestion): boolean {
  return "thing" in matter && moment.kind === "now" && test?.kind !== "perceives";
}

/** The answer that follows from the predicted place: that place, or yes or no. */
export function predictedAnswer(
  firings: Firing[],
  world: World,
  question: StoryQuestion,
): string | null {
  const { chain, matter, test } = question;
  const place = isPredictable(question) ? predict(firings, question)?.place : undefined;
  if (place === undefined || !test) return place ?? null;
  const truth = world.belief(chain.slice(0, -1), matter)?.value;
  return place === (test.kind === "believes" ? test.value : truth) ? "yes" : "no";
}

/** The place that a rule's last firing for the people asked about gives, if it gives one. */
export function predict(
  firings: Firing[],
  { chain, matter, moment }: StoryQuestion,
): Prediction | null {
  if (!("thing" in matter) || moment.kind !== "now") return null;
  const predictions = firings.flatMap(({ trial, atoms }) =>
    atoms.flatMap((atom) => {
      if (atom.negated || trial.situation.thing !== matter.thing) return [];
      if (atom.kind !== "believes" && atom.kind !== "looks" && atom.kind !== "is") return [];
      // That a belief outlasts one move says nothing of the next.
      const isOvertaken = trial.situation.until < trial.course.end;
      if (isOvertaken && hasRole(atom.place, "kept", "old")) return [];
      const believers = atom.kind === "is" ? [] : trial.chain(atom);
      const place = trial.place(atom.place, believers);
      const isAsked = collapse(believers).join("\t") === chain.join("\t");
      return isAsked && place !== null ? { place, event: trial.situation.event } : [];
    }),
  );
  return predictions.at(-1) ?? null;
}

/** That one matter, at one moment, has a value or has not. */
interface Assertion {
  matter: string;
  value: string;
  negated: boolean;
}

function assertionsOf({ trial, atoms }: Firing): Assertion[] {
  const { thing, move, event } = trial.situation;
  return atoms.flatMap((atom): Assertion[] => {
    const { negated } = atom;
    if (atom.kind === "trusts")
      return [{ matter: `trusts ${trial.person(atom.who)} ${event}`, value: "", negated }];
    if (!("minds" in atom)) return [];
    const chain = trial.chain(atom);
    if (atom.kind !== "believes" && atom.kind !== "looks") {
      return [{ matter: `${atom.kind} ${chain} ${move}`, value: "", negated }];
    }
    const isWrong = hasRole(atom.place, "wrong");
    const value = trial.place(isWrong ? { role: "real" } : atom.place, chain);
    if (value === null) return [];
    // Until somebody speaks, what is said of one point in a thing's rest is said of all of it.
    const { placings, messages } = trial.course;
    const since = Math.max(...[...placings, ...messages].filter((index) => index <= trial.moment));
    return [{ matter: `place ${chain} ${thing} ${since}`, value, negated: negated !== isWrong }];
  });
}

/** Whether two rules, run on one story, say things that cannot both be so. */
export function inConflict(one: Firing[], other: Firing[]): boolean {
  const said = groupBy(one.flatMap(assertionsOf), ({ matter }) => matter);
  return other
    .flatMap(assertionsOf)
    .some(({ matter, value, negated }) =>
      said
        .get(matter)
        ?.some((rival) =>
          rival.value === value ? rival.negated !== negated : !negated && !rival.negated,
        ),
    );
}
