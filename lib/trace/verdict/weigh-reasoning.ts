import { sumBy } from "#lib/lists/sums.ts";
import type { StoryEvent } from "#lib/story/events.ts";
import { containerOf } from "#lib/story/events.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { anyOf } from "#lib/text/wording.ts";
import { answers } from "../claims/read/conclusions.ts";
import {
  askedMoment,
  deniesEntry,
  namesHearer,
  type Perception,
  perceptionsIn,
  turningPoint,
} from "./evidence.ts";
import { type Reasoning, type Ruling, ruling } from "./ruling.ts";

interface Conclusion {
  step: number;
  holds: boolean;
}

/** English reasoning about these stories stays well under this share of words that are not known. */
const MOST_UNKNOWN = 0.5;

function nameOf({ step }: { step: number | null }, { stepName }: Reasoning): string {
  return step === null ? "a rule" : stepName(step);
}

/** The last belief stated for the question, or failing that the last search. */
function conclusionOf({ world, steps, question }: Reasoning): Conclusion | undefined {
  const stated = steps.flatMap(({ claims, step }) =>
    claims.flatMap(({ statement: said, who }) => {
      if ((said.kind !== "belief" && said.kind !== "action") || !answers(said, who, question))
        return [];
      const belief = world.belief(question.chain, said.matter, askedMoment(question));
      const holds = (belief?.value === said.value) !== said.negated;
      // The right room leaves open which container the question's answer is.
      const asked = world.belief(question.chain, question.matter, askedMoment(question));
      if (holds && said.matter.kind === "room" && asked?.value !== said.value) return [];
      return {
        step,
        holds,
        isBelief: said.kind === "belief",
        isOfTheEnd: said.time.kind === "end",
      };
    }),
  );
  const belief = stated.findLast(({ isBelief }) => isBelief);
  if (belief?.holds || belief?.isOfTheEnd) return belief;
  return stated.findLast(({ isBelief }) => !isBelief);
}

function unread(reasoning: Reasoning): Ruling | null {
  const { steps, question } = reasoning;
  const sentence = steps.find(({ unreadAbout }) =>
    unreadAbout.some((person) => question.chain.includes(person)),
  );
  if (sentence)
    return ruling(
      "unchecked",
      `${nameOf(sentence, reasoning)} may say what somebody saw, but was not understood`,
    );
  const count = (key: "words" | "unknownWords"): number => sumBy(steps, (step) => step[key]);
  const isForeign = count("unknownWords") > MOST_UNKNOWN * count("words");
  return isForeign ? ruling("unchecked", "most of the reasoning was not understood") : null;
}

/** The rubric's rows from `gap` on, for a belief question that the engine answers. */
export function weighReasoning(reasoning: Reasoning): Ruling {
  const { world, question, steps, rules } = reasoning;
  const perceptions = [
    ...perceptionsIn(rules, "rules", world, question).filter(({ holds }) => holds),
    ...perceptionsIn(steps, "steps", world, question),
  ];
  const errors = perceptions.filter(({ claim }) => claim.status === "false");
  const conclusion = conclusionOf(reasoning);

  if (conclusion?.holds && reasoning.isAnswerRight === false) {
    const isTakenBack = errors.some(({ step }) => step !== null && step > conclusion.step);
    if (!isTakenBack)
      return ruling("gap", `${nameOf(conclusion, reasoning)} has it right; the answer ignores it`);
  }
  const isRight = reasoning.isAnswerRight ?? conclusion?.holds ?? null;
  if (isRight === null) return unread(reasoning) ?? ruling("shortcut", "it gives no answer");
  if (perceptions.length === 0) {
    const people = anyOf(new Set(question.chain));
    return (
      unread(reasoning) ?? ruling("shortcut", `no step says what ${people} saw, heard or missed`)
    );
  }
  if (!isRight && !perceptions.some((perception) => mayLeadToAnswer(perception, reasoning))) {
    const unused = "the answer makes no use of what it says was seen";
    return unread(reasoning) ?? ruling("shortcut", unused);
  }
  if (!isRight || conclusion?.holds === false) return whyWrong(errors[0], conclusion, reasoning);
  return weighSupport(reasoning, perceptions, errors);
}

/** Only a true sighting of some other place plainly plays no part in a wrong answer. */
function mayLeadToAnswer(perception: Perception, { world, question, answer }: Reasoning): boolean {
  const { holds, statement, events } = perception;
  if (!holds || statement.negated || answer === null || !("thing" in question.matter)) return true;
  if (statement.kind !== "witness" && statement.kind !== "sighting") return true;
  const claimed = world.events.filter(({ kind }) => kind === "tell").map(containerOf);
  const shortcuts = [world.belief([], question.matter)?.value, ...claimed];
  const seen = events.map((index) => containerOf(world.events[index] as StoryEvent));
  const isAnswer = (place?: string | null): boolean => phraseKey(place ?? "") === phraseKey(answer);
  return seen.some(isAnswer) || !shortcuts.some(isAnswer);
}

function isVague({ statement }: Perception): boolean {
  return statement.kind === "witness" && statement.happening.act === "any";
}

function restsOn(error: Perception, reasoning: Reasoning): Ruling {
  const { reason } = error.claim;
  const isName =
    error.who.some((person) => reason.startsWith(person)) || !/^(?:The|It|No)\b/.test(reason);
  return ruling(
    "mistaken",
    `${nameOf(error, reasoning)} is false: ${isName ? reason : reason.charAt(0).toLowerCase() + reason.slice(1)}`,
  );
}

function whyWrong(
  error: Perception | undefined,
  conclusion: Conclusion | undefined,
  reasoning: Reasoning,
): Ruling {
  if (error) return restsOn(error, reasoning);
  if (conclusion?.holds === false)
    return ruling(
      "mistaken",
      `${nameOf(conclusion, reasoning)} draws the wrong belief from what was seen`,
    );
  return ruling("mistaken", "it says who saw what, but draws the wrong answer from it");
}

/** Errors about a person are slips where the true claims about them are more, and come last. */
function notOutweighed(person: string, errors: Perception[], support: Perception[]): Perception[] {
  const against = errors.filter(({ about }) => about.includes(person));
  const favour = support.filter(({ about }) => about.includes(person));
  const hasLastWord = (favour.at(-1)?.step ?? -1) > (against.at(-1)?.step ?? 0);
  return favour.length > against.length && hasLastWord ? [] : against;
}

/** For a right answer: whether true claims cover somebody who decides it, and none undoes them. */
function weighSupport(
  reasoning: Reasoning,
  perceptions: Perception[],
  errors: Perception[],
): Ruling {
  const { world, question } = reasoning;
  const { event, deciders } = turningPoint(world, question);
  const decides = ({ about }: Perception): boolean =>
    about.some((person) => deciders.includes(person));
  // Missing a message does not tell where a belief came from, unless it came from a message.
  const isTold = (index: number): boolean => world.events[index]?.kind === "tell";
  const isDecisive = (perception: Perception): boolean =>
    decides(perception) &&
    perception.events.some((index) => index >= event && (isTold(event) || !isTold(index)));
  const support = perceptions.filter((perception) => perception.holds && isDecisive(perception));
  const undoing = errors.filter(
    (error) =>
      (isDecisive(error) && error.statement.kind !== "rank") || deniesEntry(error.statement),
  );
  const standing = deciders.flatMap((person) => notOutweighed(person, undoing, support));
  if (standing[0]) return restsOn(standing[0], reasoning);

  const best = support.findLast(({ claim }) => claim.kind === "perception") ?? support.at(-1);
  if (best) {
    const person = best.about.find((name) => deciders.includes(name));
    return ruling(
      "genuine",
      `${nameOf(best, reasoning)} rightly tracks what ${person} saw or missed, and the answer follows`,
    );
  }
  if (errors[0]) return restsOn(errors[0], reasoning);
  const tracksMoves = perceptions.some(
    (perception) => perception.holds && decides(perception) && !perception.events.some(isTold),
  );
  const telling = reasoning.steps.find((sentence) => namesHearer(sentence, event, deciders));
  if (telling && tracksMoves) {
    return ruling(
      "genuine",
      `${nameOf(telling, reasoning)} rightly tracks who was told, and the answer follows`,
    );
  }
  const hedged = perceptions.find(
    (perception) =>
      perception.holds === false && !perception.statement.supposed && decides(perception),
  );
  if (hedged && !isVague(hedged))
    return ruling("mistaken", `${nameOf(hedged, reasoning)} guesses wrongly at what was seen`);
  const undecided = perceptions.find((perception) => !perception.holds && decides(perception));
  if (undecided)
    return ruling(
      "unchecked",
      `${nameOf(undecided, reasoning)} says what somebody saw, but could not be checked`,
    );
  // Claims that do not bear on the answer's place are not used by it.
  const leadsThere = tracksMoves || perceptions.some(({ events }) => events.includes(event));
  const omission = `it leaves out what ${deciders[0]} last saw or heard, which decides the answer`;
  return unread(reasoning) ?? ruling(leadsThere ? "mistaken" : "shortcut", omission);
}
