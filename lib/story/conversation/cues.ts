// Reads who joins and leaves a conversation from what is said.

import type { EventLine } from "#lib/schema/given-events.ts";
import { anyPattern } from "#lib/text/patterns.ts";
import { storySentences } from "#lib/text/story-sentences.ts";
import type { Turn } from "#lib/text/turns.ts";

const GREETING = /\b(?:hi|hello|hey|good (?:morning|afternoon|evening))\b/i;
const WELCOME = anyPattern(GREETING, /\bwelcome\b/, /\byou['’]re (?:back|here)\b/, /\blook who\b/);
const ARRIVAL = anyPattern(
  /\bI(?:['’]m| am) (?:back|late|here)\b/,
  /\b(?:just )?got back\b/,
  /\b(?:can|may|if) I join\b/,
  /\b(?:did|have) I miss/,
  /\b(?:sorry|apologies) (?:for|about|I|to) .{0,20}(?:delay|late|leave|step|away|interrupt)/,
  /\bover(?:hear|heard)\b/,
  /\bwhat (?:are|were) (?:you|we) .{0,12}(?:talking|discussing|chatting)/,
);
const DEPARTURE = anyPattern(
  /\b(?:have|need|got|must|should|better|going)(?: to)? (?:\w+ly )?(?:go|run|leave|dash|head|step|get going|take off|be off|pop out|rush)\b/,
  /\b(?:gotta|excuse (?:me|myself)|be (?:right )?back|step (?:out|away)|take my leave|I['’]m off)\b/,
  /\b(?:catch|see|talk to) (?:up with )?(?:you|y['’]all|ya)\b.{0,15}\b(?:later|soon|bit|around|while)\b/,
  /\bI(?:['’]m| am|['’]ll| will) (?:be )?(?:leav(?:e|ing)|head(?:ing)? (?:out|off))\b/,
  /\b(?:need|have) to (?:take care of|tend to|see to)\b|\bwas \w+ (?:to )?(?:chat|talk)(?:t?ing)? (?:with|to) you/,
  /\b(?:cut (?:this|it|our).{0,30} short|catch up later|(?:good)?bye)\b/,
  /\bI(?: have|['’]ve got| need| must)(?: to)? .{0,30}\b(?:call|errands?|meeting|appointment|pick up|grab|attend)\b/,
);
const FAREWELL = anyPattern(
  /\b(?:(?:good)?bye|take care|see you|catch (?:up|you)|later|no (?:problem|worries))\b/,
  /\b(?:take your time|good luck|go ahead|we['’]ll (?:be|see|wait))\b/,
);

/** People greet each other at the start, though all are there. */
const OPENING_TURNS = 4;
/** A first word that comes later than this, from somebody not yet spoken of, is an arrival. */
const LATE_TURN = 8;
const LONGEST_FAREWELL = 3;
/** Somebody who says that they must go, and speaks again sooner than this, has not gone. */
const SHORTEST_ABSENCE = 3;

function names(turn: Turn | undefined, person: string): boolean {
  return turn !== undefined && turn.speaker !== person && turn.text.includes(person);
}

/** One who is welcomed by name is there before they speak. */
function arrivalTurn(turns: Turn[], person: string, spoken: number): number {
  const before = turns[spoken - 1];
  return names(before, person) && WELCOME.test(before?.text ?? "") ? spoken - 1 : spoken;
}

function comesLate(turns: Turn[], person: string, spoken: number): boolean {
  const arrival = arrivalTurn(turns, person, spoken);
  const text = turns[spoken]?.text ?? "";
  if (spoken > 1 && ARRIVAL.test(text)) return true;
  if (spoken < OPENING_TURNS) return false;
  const wasNamed = turns.slice(0, arrival).some((turn) => names(turn, person));
  return GREETING.test(text) || arrival < spoken || (spoken >= LATE_TURN && !wasNamed);
}

/** The last turn heard by somebody who says in this one that they are going, or `null` if they stay. */
function departureTurn(turns: Turn[], said: number): number | null {
  const { speaker, text } = turns[said] as Turn;
  if (!DEPARTURE.test(text)) return null;
  const goesOn = (turn: Turn): boolean =>
    turn.speaker !== speaker && !(names(turn, speaker) || FAREWELL.test(turn.text));
  const following = turns.slice(said + 1, said + 1 + LONGEST_FAREWELL);
  const resumed = following.findIndex(goesOn);
  const last = said + (resumed < 0 ? following.length : resumed);
  const absence = turns.slice(last + 1, last + 1 + SHORTEST_ABSENCE);
  const isGone = absence.length > 0 && absence.every((turn) => turn.speaker !== speaker);
  return isGone ? last : null;
}

/** `enter` is at the first turn that somebody hears, and `leave` at the last. */
export function comingsAndGoings(turns: Turn[]): EventLine[] {
  const lines: EventLine[] = [];
  const goneAfter = new Map<string, number | null>();
  for (const [index, { speaker }] of turns.entries()) {
    const gone = goneAfter.get(speaker);
    if (gone != null && index <= gone) continue;
    if (gone === undefined ? comesLate(turns, speaker, index) : gone !== null) {
      lines.push({ sentence: arrivalTurn(turns, speaker, index), kind: "enter", names: [speaker] });
    }
    // Saying goodbye to somebody who is going is not going oneself.
    const seesOff = [...goneAfter.values()].some((turn) => turn !== null && index <= turn);
    const isOwnNews = !seesOff || /\b(?:too|as well|also)\b/.test(turns[index]?.text ?? "");
    const last = isOwnNews ? departureTurn(turns, index) : null;
    goneAfter.set(speaker, last);
    if (last !== null) lines.push({ sentence: last, kind: "leave", names: [speaker] });
  }
  return lines.sort((a, b) => a.sentence - b.sentence);
}

/** The words that show a coming or going, or `null` where there are none. */
export function cueOf(
  turns: Turn[],
  { sentence, kind, names: [person] }: EventLine,
): string | null {
  const near =
    kind === "enter"
      ? turns.slice(sentence, sentence + 2)
      : turns.slice(Math.max(sentence - LONGEST_FAREWELL, 0), sentence + 1);
  const said = near
    .filter(({ speaker }, index) => speaker === person || (kind === "enter" && index === 0))
    .flatMap(({ speaker, text }) => storySentences(text.slice(speaker.length + 2)))
    .map(({ text }) => text);
  const cues = kind === "enter" ? [ARRIVAL, WELCOME] : [DEPARTURE];
  return cues.flatMap((cue) => said.filter((text) => cue.test(text)))[0] ?? null;
}
