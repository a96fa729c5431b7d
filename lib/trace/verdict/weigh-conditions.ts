import type { Claim } from "#lib/schema/record.ts";
import { type Ruling, ruling } from "./ruling.ts";

/** For a question on a thing's state. Little of such prose is read, so no claim is no shortcut. */
export function weighConditions(
  claims: Claim[][],
  lastChange: number | undefined,
  isAnswerRight: boolean | null,
  stepName: (index: number) => string,
): Ruling {
  const found = claims.flatMap((made, step) => made.map((claim) => ({ ...claim, step })));
  const belief = found.findLast(({ kind }) => kind === "belief");
  if (belief?.status === "true" && isAnswerRight === false) {
    return ruling("gap", `${stepName(belief.step)} has it right; the answer ignores it`);
  }
  const perceptions = found.filter(({ kind }) => kind === "perception");
  const error = perceptions.find(({ status }) => status === "false");
  if (error) return ruling("mistaken", `${stepName(error.step)} is false: ${error.reason}`);
  const support = perceptions.findLast(({ sentences }) => sentences[0] === lastChange);
  if (!support || isAnswerRight === null) {
    return ruling("unchecked", "no claim on whether the last change was perceived could be read");
  }
  return isAnswerRight && belief?.status !== "false"
    ? ruling(
        "genuine",
        `${stepName(support.step)} rightly tracks what was perceived, and the answer follows`,
      )
    : ruling("mistaken", "it says what was perceived, but draws the wrong belief from it");
}
