// Clauses on who watches what happens, and who misses it.

import type { StoryEvent } from "#lib/story/events.ts";
import { actorsOf, eventOf } from "#lib/story/events.ts";
import { type Clause, isHandling, takeAdjunct } from "../grammar/clause.ts";
import { isOpeningNoun } from "../grammar/nouns.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { notUnderstood, Unclear, unclearSight } from "../unclear.ts";
import { WITHIN } from "./handling.ts";
import { readFinding } from "./looking.ts";
import { type Attention, AWAY, type Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";

const WHAT_HAPPENS =
  /^(?:it|this|that|everything|anything|move|action|event|change|switch|whole thing)$/;
const COVERT_VERBS = /^(?:spy|peek|peep)$/;

const isHappening = (phrase: Phrase): boolean =>
  isPersonal(phrase) || WHAT_HAPPENS.test(phrase.name);

export function attend(
  story: Narrative,
  who: string[],
  kind: Attention["kind"],
  isOpenEnded: boolean,
): void {
  for (const person of who)
    story.attention.set(person, { kind, isOpenEnded, sentence: story.sentence });
  story.aside(who);
}

/** Whether a clause only restates the latest move, as in "Sally sees Anne move it". */
export function restatesLastMove(story: Narrative, clause: Clause): boolean {
  const event = story.lastMove?.event;
  if (event?.kind !== "move" || !isHandling(clause) || clause.negated) return false;
  const [actor] = clause.subject;
  if (actor?.kind === "person" && story.people.resolve([actor])[0] !== event.who) return false;
  const goal = clause.adjuncts.find(({ preposition }) => /^(?:in|into|to)$/.test(preposition));
  return !goal?.phrases[0] || story.things.place(goal.phrases[0]).name === event.container;
}

/** Takes "through the window" or "from the garden" out of the clause, and says if one was there. */
function takeVantage(clause: Clause, prepositions: RegExp): boolean {
  const vantage = takeAdjunct(clause, prepositions);
  if (vantage?.preposition === "through" && !isOpeningNoun(vantage.name)) throw notUnderstood();
  return vantage !== null;
}

/** `narrate` reads the clause that says what is seen. */
export function readSeeing(
  story: Narrative,
  who: string[],
  clause: Clause,
  narrate: (content: Clause) => void,
): void {
  const { content, objects } = clause;
  if (readCatching(story, who, clause)) return;
  const hasVantage =
    takeVantage(clause, /^(?:through|from)$/) ||
    (content !== null && takeVantage(content, /^through$/));
  const isCovert = hasVantage || clause.covert || COVERT_VERBS.test(clause.verb.base);
  if (!content && !objects.every(isHappening)) {
    readFinding(story, who, clause);
    return;
  }
  if (
    clause.adjuncts.some(({ preposition }) => WITHIN.test(preposition)) &&
    objects[0]?.name === "it"
  ) {
    readFinding(story, who, clause);
    return;
  }
  if (!clause.adjuncts.every(({ phrases }) => phrases.every(isPersonal))) throw notUnderstood();
  if (content && !isHandling(content)) {
    if (isCovert || !who.every((person) => story.isPresent(person))) throw notUnderstood();
    if (content.verb.class === "be" && story.lastMove) throw notUnderstood();
    narrate(content);
    return;
  }
  const isLookingBack = !content && !clause.link && !clause.subsequent && story.lastMove !== null;
  const isOfLastMove = content
    ? restatesLastMove(story, content)
    : isLookingBack && story.lastEvent === story.lastMove?.event;
  const isOfEarlierMove =
    isLookingBack && /^(?:everything|whole thing|move)$/.test(objects[0]?.name ?? "");
  const sees = (it: string): boolean => story.isPresent(it) && !isCovert;
  if (isOfLastMove || (isOfEarlierMove && !isCovert)) {
    witness(story, who, isCovert);
    return;
  }
  const mayBeTheThing =
    !objects.every(isPersonal) && who.some((it) => story.lastMove?.absent.has(it));
  const isGlimpse = !who.every(sees) && clause.verb.base !== "watch";
  if (!isCovert && !content && (isGlimpse || (mayBeTheThing && who.every(sees)))) {
    throw unclearSight();
  }
  for (const person of who.filter(sees)) {
    story.attention.delete(person);
    story.unplaced.delete(person);
    story.lookedOn.set(person, story.sentence);
  }
  attend(
    story,
    who.filter((person) => !sees(person)),
    "watching",
    !content && !clause.link,
  );
  if (content) narrate(content);
}

export function isWatchingUnseen(story: Narrative, person: string): boolean {
  const hasWatched = story.lastMove?.event.secretWatchers.includes(person) ?? false;
  return (
    story.attention.get(person)?.kind === "watching" || (hasWatched && !story.isPresent(person))
  );
}

/** "Bob sees Ann watching" ends her secrecy. False if the clause is about something else. */
function readCatching(story: Narrative, who: string[], clause: Clause): boolean {
  const { content, objects } = clause;
  const phrases = (content?.subject ?? objects).filter(
    (it) => it.kind === "person" || /^(?:s?he|him|her)$/.test(it.name),
  );
  const isOfWatching = content !== null && /^(?:see|look)$/.test(content.verb.class);
  const watchers = story.people.all.filter(
    (it) => !who.includes(it) && isWatchingUnseen(story, it),
  );
  if (watchers.length === 0 && !isOfWatching) return false;
  const seen = story.people.resolve(phrases, (person) => !who.includes(person));
  const isHidden = (person: string): boolean =>
    watchers.includes(person) || !story.isPresent(person);
  const mayBeOfWatcher = objects.some(({ owner }) =>
    watchers.some((it) => owner === it || story.people.mayMean(owner ?? "", it)),
  );
  if (!seen.some(isHidden) && !mayBeOfWatcher) return false;
  const isSeenByAll = story.people.all.every(
    (it) => seen.includes(it) || who.includes(it) === story.isPresent(it),
  );
  const isPlain = isOfWatching && !content.negated && !content.content && !clause.subsequent;
  if (!isPlain || !isSeenByAll || !seen.every((person) => watchers.includes(person))) {
    throw new Unclear("It is not clear who knows that somebody is watching.");
  }
  const event = story.lastMove?.event;
  for (const person of seen) {
    const attention = story.attention.get(person);
    if (attention) attention.isKnown = true;
    if (!event?.secretWatchers.includes(person)) continue;
    requireSingleMove(story, event);
    event.knownToWatch = [...(event.knownToWatch ?? []), person];
  }
  story.aside(who);
  return true;
}

/** After "moves it to the box and then to the bag", a remark on who saw may mean either move. */
function requireSingleMove(story: Narrative, event: StoryEvent): void {
  const [mover] = actorsOf(event);
  const moves = story.events.filter(
    (it) => it.kind === "move" && it.sentence === event.sentence && it.who === mover,
  );
  if (moves.length > 1) throw new Unclear("It is not clear which of the moves is meant.");
}

function witness(story: Narrative, who: string[], isCovert: boolean): void {
  if (!story.lastMove) throw notUnderstood();
  const { event, absent } = story.lastMove;
  for (const person of who) {
    if ("who" in event && event.who === person) throw unclearSight();
    if (isCovert || absent.has(person) || event.distracted.includes(person)) {
      requireSingleMove(story, event);
      event.distracted = event.distracted.filter((other) => other !== person);
      event.knownToMiss &&= event.knownToMiss.filter((other) => other !== person);
      story.note(event, person, "watching", story.sentence);
      story.attention.set(person, {
        kind: "watching",
        isOpenEnded: false,
        sentence: story.sentence,
        usedIn: event.sentence,
      });
    } else if (!story.whereabouts.has(person)) {
      const presence = eventOf({ kind: "be", who: [person], room: story.scene }, event.sentence);
      story.events.splice(story.events.lastIndexOf(event), 0, presence);
      story.whereabouts.set(person, story.scene);
    }
  }
  story.aside(who);
}

/** Reads "doesn't notice", "isn't looking" and "without Sally seeing". */
export function readMissing(story: Narrative, who: string[], clause: Clause): void {
  const { content, objects, adjuncts, verb, tail } = clause;
  const isPlain = [...objects, ...adjuncts.flatMap((it) => it.phrases)].every(isHappening);
  if (!isPlain || (content && !restatesLastMove(story, content))) throw notUnderstood();
  const isOngoing = clause.link !== "without" && (clause.progressive || clause.link !== "");
  if (isOngoing) {
    attend(story, who, "unseeing", false);
    return;
  }
  story.aside(who);
  const isOfWatcher = [...story.attention.values()].some(
    ({ kind, sentence }) => kind === "watching" && sentence >= story.sentence - 1,
  );
  const isOfMove = content !== null || tail.length > 0 || verb.base === "know";
  for (const person of who) {
    const last = story.lastEvent;
    if (isOfWatcher && !story.attention.has(person)) continue;
    const isOwn = last !== undefined && "who" in last && [last.who].flat().includes(person);
    const event = isOwn || (isOfMove && clause.link === "") ? story.lastMove?.event : last;
    if (!event || event.secretWatchers.includes(person))
      throw new Unclear("It is not clear what is missed.");
    const isMove = event === story.lastMove?.event;
    if (isMove ? story.lastMove?.absent.has(person) : story.roomOf(person) === AWAY) continue;
    if (isMove && actorsOf(event).includes(person)) {
      if (tail[0] === "what") continue;
      throw new Unclear("It is not clear what is missed.");
    }
    if (isMove) requireSingleMove(story, event);
    if (event.kind === "enter") throw new Unclear("Somebody is in the room unnoticed.");
    story.note(
      event,
      person,
      clause.link === "without" ? "unseeing" : "distracted",
      story.sentence,
    );
  }
}
