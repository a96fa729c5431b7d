import type { Message } from "../events.ts";
import { type Clause, isHandling, takeAdjunct } from "./clauses.ts";
import { objectOf } from "./handling.ts";
import type { Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";
import { isRoom } from "./things.ts";
import { notUnderstood, Unclear } from "./unclear.ts";

const PLACE = /^(?:in|into|inside|to|under|behind|on)$/;

/** `addressees` are those just called or lied to, as in "calls Sally and says that...". */
export function readSpeech(
  story: Narrative,
  speakers: string[],
  clause: Clause,
  addressees: string[],
): string[] {
  const [who, chorus] = speakers;
  const hearer = takeAdjunct(clause, /^to$/);
  const phrases = hearer ? [hearer] : clause.objects;
  const medium = takeAdjunct(clause, /^(?:on|over|by)$/);
  const isPlain = clause.adjuncts.length === 0 && phrases.every(isPersonal);
  if (!who || chorus || !isPlain || (medium && !/phone|text/.test(medium.name)))
    throw notUnderstood();
  const isAloud = /^every/.test(phrases[0]?.name ?? "");
  const named = isAloud ? [] : story.people.resolve(phrases, (person) => person !== who);
  const to = (named.length > 0 ? named : addressees).filter((person) => person !== who);
  if (!clause.content && clause.tail.length === 0) {
    if (to.length === 0 && clause.verb.base !== "lie") throw notUnderstood();
    return to;
  }
  if (to.length === 0 && (clause.verb.base === "whisper" || clause.verb.class === "call"))
    throw notUnderstood();
  const message = clause.content ? messageOf(story, clause.content) : truthOf(story, who, clause);
  story.add({ kind: "tell", who, to: to.length > 0 ? to : null, message });
  return [];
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
