import { tokenize, wordSet } from "#lib/text/tokens.ts";

const UNSEEN_CHANGES = wordSet("inside internal hidden hid secretly invisible poisoned salted");

/** Whether a change shows on the thing, so that somebody who walks in later can see it. */
export function isVisibleState(state: string): boolean {
  return !tokenize(state).some((token) => UNSEEN_CHANGES.has(token.word));
}
