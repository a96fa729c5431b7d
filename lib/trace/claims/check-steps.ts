import type { Claim, ClaimStatus } from "#lib/schema/record.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import { capitalise } from "#lib/text/wording.ts";
import { asItSeems, speaksOfAppearances } from "./check/appearances.ts";
import { checkPlacing } from "./check/check-beliefs.ts";
import { checkEvent, checkLiking, checkOrder, checkRank } from "./check/check-events.ts";
import { checkSighting, checkTrust, checkWitness } from "./check/check-perception.ts";
import { quotedSentence } from "./check/quotations.ts";
import { undecided } from "./check/reasons.ts";
import { Retelling } from "./check/retelling.ts";
import { Referents } from "./grammar/referents.ts";
import { bindLastSearch, commitToAnswer, dateConclusions } from "./read/conclusions.ts";
import { readStep, type SentenceReading } from "./read/read-step.ts";
import { announcesOption, areAlternatives, rejectsPrevious, suppose } from "./read/suppositions.ts";
import type { Finding, Statement } from "./statement.ts";

/** A claim, with what the verdict needs to know of it. */
export interface CheckedClaim {
  claim: Claim;
  statement: Statement;
  /** Whether it is so, even where a hedge keeps it from being marked false. */
  holds: boolean | null;
  /** The people of whom it is said, once pronouns are settled. */
  who: string[];
  events: number[];
}

export interface CheckedSentence extends Omit<SentenceReading, "statements" | "start" | "end"> {
  /** The index of its text. */
  step: number;
  claims: CheckedClaim[];
  /** Set where it repeats a story sentence in which no claim was found. */
  quotation: Claim | null;
}

const KINDS: Record<Statement["kind"], Claim["kind"]> = {
  event: "event",
  liking: "event",
  order: "order",
  rank: "order",
  location: "location",
  witness: "perception",
  sighting: "perception",
  trust: "perception",
  belief: "belief",
  action: "action",
};

/** Reads texts as one piece of reasoning, and holds each claim in them against the story. */
export function checkSteps(
  texts: string[],
  world: World,
  question: StoryQuestion | null,
  answer: string | null = null,
): CheckedSentence[] {
  const story = new Retelling(world, question);
  story.allowsAppearances = speaksOfAppearances(texts, world, question);
  const referents = new Referents(question?.chain ?? [], story.thing);
  const steps = texts.map((text) => readStep(text, world, referents));
  setOptionsAside(steps, texts);
  const readings = steps.flat();
  if (question && referents.hasSearched) bindLastSearch(readings, question);
  if (question?.moment.kind === "now") dateConclusions(readings, question);
  if (question && answer !== null) commitToAnswer(readings, question, answer);

  const checked: CheckedSentence[] = [];
  for (const [step, sentences] of steps.entries()) {
    for (const sentence of sentences)
      checked.push(checkSentence(story, sentence, step, texts[step] ?? ""));
  }
  return checked;
}

function checkSentence(
  story: Retelling,
  sentence: SentenceReading,
  step: number,
  text: string,
): CheckedSentence {
  const { statements, infers, unreadAbout, words, unknownWords } = sentence;
  if (statements.length === 0) story.justRetold = [];
  const claims = statements.map((statement) => checkClaim(story, statement, text));
  const isDecided = claims.some(({ holds }) => holds !== null);
  const quotation = isDecided ? null : quote(story.world, text.slice(sentence.start, sentence.end));
  const checked = { step, infers, words, unknownWords, quotation, claims, unreadAbout };
  return quotation ? { ...checked, claims: [], unreadAbout: [] } : checked;
}

/** "Option A: she will look in the jar. This is wrong." asserts nothing. */
function setOptionsAside(steps: SentenceReading[][], texts: string[]): void {
  let previous: Statement[] = [];
  let isOption = false;
  for (const [step, sentences] of steps.entries()) {
    for (const { statements, start, end } of sentences) {
      const wording = texts[step]?.slice(start, end) ?? "";
      if (isOption) statements.forEach(suppose);
      if (rejectsPrevious(wording) || areAlternatives(previous, statements))
        previous.forEach(suppose);
      isOption = announcesOption(wording);
      previous = statements;
    }
  }
}

function quote(world: World, text: string): Claim | null {
  const sentence = quotedSentence(world, text);
  if (sentence === undefined) return null;
  return {
    kind: "event",
    text,
    status: "true",
    reason: `The story says so at ${sentence + 1}`,
    sentences: [sentence],
  };
}

function find(story: Retelling, said: Statement, person: string | null): Finding {
  switch (said.kind) {
    case "event":
      return checkEvent(story, said, person);
    case "liking":
      return checkLiking(story, said, person ?? "");
    case "order":
      return checkOrder(story, said, person);
    case "rank":
      return checkRank(story, said, person);
    case "witness":
      return checkWitness(story, said, person ?? "");
    case "sighting":
      return checkSighting(story, said, person ?? "");
    case "trust":
      return checkTrust(story, said, person ?? "");
    default:
      return checkPlacing(story, said, person);
  }
}

/** What is said of several people must be so of each. */
function findForAll(story: Retelling, said: Statement): Finding {
  if (said.who.length <= 1) {
    const finding = find(story, said, said.who[0] ?? null);
    return (finding.holds === false && asItSeems(story, said, finding)) || finding;
  }
  const findings = said.who.map((person) => find(story, said, person));
  const weakest =
    findings.find(({ holds }) => holds === false) ?? findings.find(({ holds }) => !holds);
  return (
    weakest ?? { ...(findings[0] as Finding), events: findings.flatMap(({ events }) => events) }
  );
}

/** A pronoun is read in the writer's favour, unless it plainly means the person asked about. */
function settle(story: Retelling, said: Statement): { finding: Finding; who: string[] } {
  const { who } = said;
  const finding = findForAll(story, said);
  // In "when Ann leaves, she thinks...", nobody else is meant.
  const isAnchored =
    "time" in said && said.time.kind === "relative" && said.time.to.who[0] === who[0];
  if (finding.holds === true || isAnchored) return { finding, who };
  const chain = story.question?.chain ?? [];
  const isAsked = said.kind !== "event" && who.some((person) => chain.includes(person));
  for (const rival of said.rivals) {
    if (isAsked && !chain.includes(rival)) continue;
    const other = find(story, said, rival);
    if (other.holds !== true) continue;
    return isAsked
      ? { finding: undecided("it is not clear who is meant"), who }
      : { finding: other, who: [rival] };
  }
  return { finding, who };
}

function sentencesOf(story: Retelling, events: number[]): number[] {
  const sentences = new Set<number>();
  for (const index of events) {
    const { sentence, notedIn } = story.event(index);
    sentences.add(sentence);
    for (const note of notedIn) sentences.add(note);
  }
  return [...sentences].sort((a, b) => a - b);
}

function statusOf(holds: boolean | null, isTentative: boolean): ClaimStatus {
  if (holds === true) return "true";
  return holds === false && !isTentative ? "false" : "unchecked";
}

function checkClaim(story: Retelling, statement: Statement, text: string): CheckedClaim {
  const { finding, who } = settle(story, statement);
  const { holds, reason, events } = finding;
  const isRetold =
    statement.kind === "event" && holds && !statement.negated && statement.happening.act !== "stay";
  story.justRetold = isRetold ? events : [];
  const status = statusOf(statement.supposed ? null : holds, statement.tentative);
  const excuse = statement.supposed ? "only supposed" : "not firmly stated";
  const why = holds !== null && status === "unchecked" ? `${excuse}; ${reason}` : reason;
  const claim: Claim = {
    kind: KINDS[statement.kind],
    text: text.slice(statement.start, statement.end),
    status,
    reason: capitalise(why),
    sentences: sentencesOf(story, events),
  };
  return { claim, statement, holds, who, events };
}
