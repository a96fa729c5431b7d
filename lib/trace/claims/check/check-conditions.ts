// Claims on the state that a thing is in. Such stories are prose, so claims are matched by words.
import type { Claim } from "#lib/schema/record.ts";
import type { StoryEvent } from "#lib/story/events.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import { bestFit } from "#lib/text/stems.ts";

type Change = Extract<StoryEvent, { kind: "become" }>;

const BELIEVES = /\b(?:believes?|thinks?|assumes?)\b/i;
const PERCEIVES =
  /\b(?:sees?|saw|seen|notic(?:es?|ed)|observ(?:es?|ed)|witness(?:es|ed)?|hears?|heard|(?:un)?aware|knows?|knew)\b/i;
const DENIAL =
  /\b(?:not|never|cannot|unaware|unable|no|neither|nor|without|unlikely|fail(?:s|ed)? to)\b|n['’]t\b/i;
/** Around these, a clause supposes or asks rather than states. */
const HEDGE = /\b(?:if|whether|unless|might|may|could|or|question)\b|\?/i;
const CLAUSE_END = /[,;:]|\b(?:so|because|since|but|and|therefore)\b/i;

interface Subject {
  world: World;
  question: StoryQuestion;
  changes: Change[];
}

function claimOf(
  kind: Claim["kind"],
  text: string,
  holds: boolean,
  reason: string,
  at: Change,
): Claim {
  const sentences = [at.sentence, ...at.notedIn];
  return { kind, text, status: holds ? "true" : "false", reason, sentences };
}

function checkBelief(text: string, believed: string, subject: Subject): Claim | null {
  const { world, question, changes } = subject;
  const meant =
    changes[
      bestFit(
        believed,
        changes.map(({ state }) => state),
      ) ?? -1
    ];
  const belief = world.belief(question.chain, question.matter);
  const source = belief && (world.events[belief.event] as Change);
  if (!meant || !source) return null;
  const holds = meant.state === source.state;
  // It may tell of an earlier time.
  if (!holds && meant.sentence < source.sentence && !/\bstill\b/i.test(text)) return null;
  const reason = `${question.chain[0]} believes “${source.state}”, from ${source.sentence + 1}`;
  return claimOf("belief", text, holds, reason, source);
}

function checkPerception(text: string, verb: RegExpExecArray, subject: Subject): Claim | null {
  const { world, question, changes } = subject;
  const [person = ""] = question.chain;
  const told = changes.map(({ state, sentence, notedIn }) =>
    [state, ...[sentence, ...notedIn].map((at) => world.sentences[at])].join(" "),
  );
  const perceived = text.slice(verb.index + verb[0].length);
  const wordsOnly = (phrase: string): string => phrase.replace(new RegExp(DENIAL, "gi"), "");
  const meant = changes[bestFit(wordsOnly(perceived), told.map(wordsOnly)) ?? -1];
  if (!meant) return null;
  const didPerceive = world.perceivers(world.events.indexOf(meant)).includes(person);
  const isDenied = DENIAL.test(text.slice(0, verb.index + verb[0].length));
  // "Sees no change to the full pot" and "sees nothing" deny something other than the state named.
  if ((isDenied && meant !== changes.at(-1)) || /^ (?:no|nothing)\b/i.test(perceived)) return null;
  const reason = `${person} ${didPerceive ? "perceives" : "misses"} “${meant.state}” at ${meant.sentence + 1}`;
  return claimOf("perception", text, didPerceive !== isDenied, reason, meant);
}

function claimsIn(step: string, subject: Subject): Claim[] {
  const [person = ""] = subject.question.chain;
  if (HEDGE.test(step) || !step.includes(person)) return [];
  return step.split(CLAUSE_END).flatMap((part) => {
    const text = part.trim();
    const [believes, perceives] = [BELIEVES.exec(text), PERCEIVES.exec(text)];
    const lead = text.slice(0, (believes ?? perceives)?.index ?? 0);
    if (!lead.includes(person) && !/^(?:he|she)\b/i.test(lead)) return [];
    if (!believes) return (perceives && checkPerception(text, perceives, subject)) ?? [];
    return DENIAL.test(lead) ? [] : (checkBelief(text, text.slice(believes.index), subject) ?? []);
  });
}

export function changesAskedOf(world: World, { matter }: StoryQuestion): Change[] {
  return world.events.filter(
    (event): event is Change =>
      event.kind === "become" && "object" in matter && event.object === matter.object,
  );
}

/** By step, what it says that the person asked about perceived or believes. */
export function checkConditions(steps: string[], world: World, question: StoryQuestion): Claim[][] {
  const changes = changesAskedOf(world, question);
  return steps.map((step) => claimsIn(step, { world, question, changes }));
}
