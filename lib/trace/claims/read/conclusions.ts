// Which of a trace's statements conclude it, and what that changes about how they are read.
import type { Matter, StoryQuestion } from "#lib/story/question.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import type { Statement, StatementOf } from "../statement.ts";
import type { SentenceReading } from "./read-step.ts";

/** A closing "so she will look there" is about the person asked about, unless its reason is another's. */
export function bindLastSearch(sentences: SentenceReading[], { chain }: StoryQuestion): void {
  const [asked = ""] = chain;
  const searches = sentences.flatMap(({ statements }) =>
    statements.filter(({ kind }) => kind === "action"),
  );
  const search = searches.at(-1);
  if (chain.length !== 1 || !search?.rivals.includes(asked)) return;
  if (searches.some(({ who }) => who.includes(asked))) return;
  const sentence = sentences.findLast(({ statements }) => statements.includes(search));
  const isAnothers = sentence?.statements.some(
    (said) => said !== search && said.kind !== "event" && said.who[0] === search.who[0],
  );
  if (sentence?.infers && !isAnothers) Object.assign(search, { who: [asked], rivals: [] });
}

/** Earlier beliefs may be those of the moment. The last word on the question is about the end. */
export function dateConclusions(sentences: SentenceReading[], question: StoryQuestion): void {
  const undated = new Set(["belief", "action"]);
  let isLastWord = true;
  for (const { statements } of sentences.toReversed()) {
    for (const said of statements.toReversed()) {
      if (said.kind !== "belief" && said.kind !== "action") continue;
      if (said.supposed) continue;
      const concludes = answers(said, said.who, question) && undated.delete(said.kind);
      if (concludes || (isLastWord && isOfThePresent(said))) said.time = { kind: "end" };
      isLastWord = false;
    }
    if (statements.some(isNews)) {
      undated.delete("belief");
      isLastWord = false;
    }
  }
}

/** A hedged conclusion is no longer a guess once it is given as the answer. */
export function commitToAnswer(
  sentences: SentenceReading[],
  question: StoryQuestion,
  answer: string,
): void {
  const key = phraseKey(answer);
  for (const { statements } of sentences) {
    for (const said of statements) {
      if ((said.kind !== "belief" && said.kind !== "action") || said.time.kind !== "end") continue;
      const isOfAsked = said.who.includes(question.chain[0] ?? "") && !said.negated;
      if (isOfAsked && !said.supposed && phraseKey(said.value) === key) said.tentative = false;
    }
  }
}

function isOfThePresent({ time }: StatementOf<"belief" | "action">): boolean {
  return time.kind !== "initial" && time.kind !== "relative" && time.kind !== "past";
}

function isNews(said: Statement): boolean {
  if (said.negated) return false;
  if (said.kind === "event") return said.happening.act === "move" || said.happening.act === "tell";
  return said.kind === "witness" || (said.kind === "sighting" && !said.isLast);
}

function subjectOf(matter: Matter): string {
  if ("thing" in matter) return matter.thing;
  if (matter.kind === "contents") return matter.container;
  return matter.kind === "topic" ? matter.topic : matter.object;
}

/** Whether a statement, said of these people, gives the belief or the search that is asked about. */
export function answers(
  said: StatementOf<"belief" | "action">,
  who: string[],
  question: StoryQuestion,
): boolean {
  const [first = "", ...inner] = question.chain;
  const isSameKind = question.matter.kind === "place" || question.matter.kind === said.matter.kind;
  return (
    !said.supposed &&
    who.includes(first) &&
    inner.join() === said.inner.join() &&
    isSameKind &&
    subjectOf(said.matter) === subjectOf(question.matter) &&
    (!said.negated || said.matter.kind === "topic") &&
    isOfThePresent(said)
  );
}
