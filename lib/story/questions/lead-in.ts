import { ARTICLES, tokenize } from "#lib/text/tokens.ts";
import type { Story } from "../events.ts";
import { actorsOf } from "../events.ts";
import { verbOf } from "../read/grammar/verbs.ts";

const LEAD_IN = /^(?:after|once|now that) ([^,?]{1,200}), /i;
const PADDING = /^(?:has|have|had|then|later|finally)$/;

/** Drops "After Ann moves the ball to the box," where that is how the story ends. */
export function withoutRestatedEnd(question: string, { sentences }: Story): string {
  const [leadIn, clause] = LEAD_IN.exec(question) ?? [];
  if (!leadIn || !clause) return question;
  const restated = tenseless(clause);
  // A return is left in, as it tells who "she" is in the rest of the question.
  const keepsPronoun = /\bs?he\b/i.test(question.slice(leadIn.length));
  const isEnd = restated !== "" && ` ${tenseless(sentences.at(-1) ?? "")}`.endsWith(` ${restated}`);
  return isEnd && !keepsPronoun ? question.slice(leadIn.length) : question;
}

function tenseless(text: string): string {
  return tokenize(text)
    .filter(({ word }) => !ARTICLES.has(word) && !PADDING.test(word))
    .map(({ word }) => verbOf(word)?.base ?? word)
    .join(" ");
}

/** Whether things were moved after somebody came back, so that "when she returns" is not now. */
export function hasOutlivedReturn(person: string, { events }: Story): boolean {
  const passages = events.filter(
    (event) => /^(?:enter|leave)$/.test(event.kind) && actorsOf(event).includes(person),
  );
  const last = passages.at(-1);
  if (last?.kind !== "enter" || passages.length < 2) return false;
  const firstRoom = events.find((event) => "room" in event);
  const isBack = firstRoom !== undefined && "room" in firstRoom && firstRoom.room === last.room;
  const later = events.slice(events.indexOf(last));
  return isBack && later.some((event) => event.kind === "move" || event.kind === "carry");
}
