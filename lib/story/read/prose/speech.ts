import type { Message } from "#lib/story/events.ts";
import { type Clause, isHandling, takeAdjunct, takeSetting } from "../grammar/clause.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { notUnderstood, Unclear } from "../unclear.ts";
import { objectOf } from "./handling.ts";
import { AWAY, type Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";
import { beInRoom, roomNamed } from "./rooms.ts";
import { isRoom } from "./things.ts";

const PLACE = /^(?:in|into|inside|to|under|behind|on)$/;

const OUT_OF_EARSHOT = /^(?:whisper|write)$/;
const TO_ALL = /^(?:shout|yell|announce|declare)$/;

/** `addressees` are those just called or lied to, as in "calls Sally and says that...". */
export function readSpeech(
  story: Narrative,
  speakers: string[],
  clause: Clause,
  addressees: string[],
): string[] {
  const [who, chorus] = speakers;
  const known = story.people.all;
  const setting = takeSetting(clause);
  const hearer = takeAdjunct(clause, /^to$/);
  const phrases = hearer ? [hearer] : clause.objects;
  const medium = takeAdjunct(clause, /^(?:on|over|by)$/);
  const isPlain = clause.adjuncts.length === 0 && phrases.every(isPersonal);
  if (!who || chorus || !isPlain || (medium && !/phone|text/.test(medium.name)))
    throw notUnderstood();
  const isAloud = /^every/.test(phrases[0]?.name ?? "");
  const named = isAloud ? [] : story.people.resolve(phrases, (person) => person !== who);
  const to = (named.length > 0 ? named : addressees).filter((person) => person !== who);
  const isRemote = clause.verb.class === "call" || medium !== null;
  if (setting) meetIn(story, [who, ...(isRemote ? [] : to)], setting, known);
  if (!clause.content && clause.tail.length === 0) {
    if (to.length === 0 && clause.verb.base !== "lie") throw notUnderstood();
    return to;
  }
  if (to.length === 0 && (clause.verb.base === "whisper" || clause.verb.class === "call"))
    throw notUnderstood();
  const message = clause.content ? messageOf(story, clause.content) : truthOf(story, who, clause);
  requireNoOldDoubt(story, who);
  if (to.length === 0) {
    story.requirePlaced(story.people.all.filter((person) => person !== who));
    story.add({ kind: "tell", who, to: null, message });
    return [];
  }
  const isPrivate =
    isRemote || clause.covert || clause.voice === "low" || OUT_OF_EARSHOT.test(clause.verb.base);
  const near = isPrivate ? [] : bystanders(story, who, to);
  const isLoud = clause.voice === "loud" || TO_ALL.test(clause.verb.base);
  const event = story.add({ kind: "tell", who, to: isLoud ? [...to, ...near] : to, message });
  if (!isLoud && near.length > 0) event.inEarshot = near;
  return [];
}

/** Those who are awake in the room in which one person speaks to another. */
function bystanders(story: Narrative, who: string, to: string[]): string[] {
  const room = story.roomOf(who);
  const isThere = (person: string): boolean => story.roomOf(person) === room;
  if (room === AWAY || !to.some(isThere)) return [];
  const others = story.people.all.filter((person) => person !== who && !to.includes(person));
  return others.filter((person) => isThere(person) && !story.attention.has(person));
}

/** In "At school, Ella tells Finn", Finn is at school unless the story has him elsewhere. */
function meetIn(story: Narrative, people: string[], setting: Phrase, known: string[]): void {
  const room = roomNamed(story, setting);
  for (const person of people.filter((it) => story.roomOf(it) !== room)) {
    if (known.includes(person) && story.roomOf(person) !== AWAY) {
      throw new Unclear(`It is not clear how ${person} comes to be there.`);
    }
    beInRoom(story, [person], room);
  }
}

function requireNoOldDoubt(story: Narrative, speaker: string): void {
  if (story.events.some((it) => it.kind === "tell" && it.who === speaker && it.doubters)) {
    throw new Unclear(`It is not clear whether ${speaker} is believed this time.`);
  }
}

function messageOf(story: Narrative, content: Clause): Message {
  const isDeed = (isHandling(content) || content.verb.class === "leave") && !content.passive;
  const [phrase, another] = isDeed ? content.objects : content.subject;
  if (isDeed) takeAdjunct(content, /^(?:from|out-of)$/);
  const spot = takeAdjunct(content, PLACE);
  const isPlacing =
    isDeed || content.verb.class === "be" || (content.passive && isHandling(content));
  const hasRest =
    content.adjuncts.length + content.tail.length > 0 || (!isDeed && content.objects.length > 0);
  if (!phrase || another || !spot || !isPlacing || hasRest || content.negated) {
    throw new Unclear("What is said is not simply where a thing is.");
  }
  const thing = objectOf(story, phrase);
  const place = story.things.place(spot);
  story.things.focus = [thing];
  if (isRoom(place)) return { kind: "room", subject: thing.name, room: place.name };
  return { kind: "container", object: thing.name, container: place.name };
}

/** "Tells her where it is" passes on the truth, if the speaker is the one who put it there. */
function truthOf(story: Narrative, who: string, { tail, verb }: Clause): Message {
  const event = story.lastMove?.event;
  if (event?.kind === "move" && event.who === who && verb.base === "tell") {
    const words = tail.join(" ").replace(event.object.toLowerCase(), "it");
    const isOfPlace =
      /^where (?:(?:the |her |his )?it is|s?he (?:put|moved|hid) (?:the )?it)(?: now)?$/;
    if (isOfPlace.test(words))
      return { kind: "container", object: event.object, container: event.container };
  }
  throw new Unclear("What is said is not simply where a thing is.");
}
