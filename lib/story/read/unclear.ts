/** Thrown wherever reading on would be a guess. Its message is the reason shown to the user. */
export class Unclear extends Error {}

export function notUnderstood(): Unclear {
  return new Unclear("Its wording is not understood, and it might change what somebody believes.");
}
