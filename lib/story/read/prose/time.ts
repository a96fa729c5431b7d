import type { Clause } from "../grammar/clause.ts";
import { Unclear } from "../unclear.ts";
import type { Narrative } from "./narrative.ts";

const SNEAKING = /^(?:sneak|creep|tiptoe|slink)$/;

function toldOutOfOrder(): Unclear {
  return new Unclear("It tells of something that happened earlier.");
}

/** Those who are in the scene again after a time away or asleep. */
function returners(story: Narrative): string[] {
  return [...story.cameBack].filter((it) => story.isPresent(it) && !story.attention.has(it));
}

/** "Anne had moved it" tells of something before the sentences already read. */
export function requireInOrder(story: Narrative, clause: Clause, clauses: Clause[]): void {
  const isRecalled = clause.perfect && !clause.link && !clause.negated;
  const followsArrival = story.lastEvent?.kind === "enter" && story.wentOut.size > 0;
  const isEarlier =
    clause.pluperfect ||
    followsArrival ||
    returners(story).length > 0 ||
    clauses[0]?.link === "when";
  if (isRecalled && story.lastEvent && isEarlier) throw toldOutOfOrder();
}

/** After a return, "in the meantime" or a turn to the past tense may mean the time away. */
export function requireNoFlashback(story: Narrative, who: string[], clauses: Clause[]): void {
  const turnsToPast =
    story.tense === "present" &&
    clauses.some((it) => it.tense === "past") &&
    !clauses.some((it) => it.subsequent);
  const looksBack = turnsToPast || clauses.some((it) => it.timing === "meanwhile");
  if (looksBack && returners(story).some((it) => !who.includes(it))) throw toldOutOfOrder();
}

/** Those whose last absence "while she was away" or "after she left" may be recalling. */
export function recalledAbsentees(story: Narrative, who: string[], clauses: Clause[]): string[] {
  const isRecalled =
    clauses.some((it) => it.link && it.tense === "past") && !clauses.some((it) => it.subsequent);
  return isRecalled ? returners(story).filter((person) => who.includes(person)) : [];
}

/** Nobody is taken to have stood by for hours. A bare "later" spares those said to be there. */
export function passTime(story: Narrative, { timing }: Clause, accountedFor: string[]): void {
  if (!story.lastEvent || (timing !== "later" && timing !== "much-later")) return;
  const isSaidToBeThere = (person: string): boolean =>
    story.events.some((it) => (it.kind === "be" || it.kind === "enter") && it.who.includes(person));
  for (const person of story.people.all) {
    const attention = story.attention.get(person);
    if (
      timing === "much-later" &&
      attention?.kind === "watching" &&
      attention.sentence < story.sentence
    ) {
      Object.assign(attention, { isOpenEnded: false, usedIn: attention.sentence });
    }
    if (!story.isPresent(person) || accountedFor.includes(person)) continue;
    if (timing === "much-later" || !isSaidToBeThere(person)) story.unplaced.add(person);
  }
}

/** Whoever "sneaks in and moves it", or "sneaks it into the box", does so unseen. */
export function isSneaking({ verb, particles }: Clause): boolean {
  return SNEAKING.test(verb.base) && !particles.some((it) => /^(?:out|away|off)$/.test(it));
}
