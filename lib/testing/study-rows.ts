import { MARBLE } from "./rows.ts";

/** What the rows below know and an annotator must not learn. */
const SECRET_MODELS = ["Quokka-7B", "Wombat-0.5B"] as const;
export const SECRET_VALUES = [...SECRET_MODELS, "checkpoint-8841", "0.731942"];

const TRACKED =
  "<rules>\nIf someone misses a move, then they keep their old belief.\n</rules>\n<think>Nadia left the porch before Oskar moved the marble.\nSo Nadia thinks that the marble is in the green_basket.</think><answer>green_basket</answer>";
const GUESSED = "<think>reasoning process here</think><answer>tin_box</answer>";

/**
 * Written for the tests. The first model tracks beliefs and the second guesses, each on `count`
 * belief questions and one control question. Every story is different, and says which it is.
 */
export function studyRows(count: number) {
  return SECRET_MODELS.flatMap((model, which) =>
    Array.from({ length: count + 1 }, (_, index) => {
      const isControl = index === count;
      return {
        story: MARBLE.replaceAll("porch", `room_${which}_${index}`),
        question: isControl
          ? "Where is the marble really?"
          : "Where will Nadia look for the marble?",
        answer: isControl ? "tin_box" : "green_basket",
        output: (which === 0 ? TRACKED : GUESSED).replace("porch", `room_${which}_${index}`),
        model,
        checkpoint: "checkpoint-8841",
        reward: 0.731942,
      };
    }),
  );
}

const BLINDED_KEYS = new Set([
  ...["model", "size", "run", "runId", "traceId", "strategy", "metadata", "reward", "sourceId"],
  ...["verdict", "verdictReason", "status", "claims", "firstError", "outcome", "correct"],
  ...["labels", "filter", "seed", "stratum", "drawn", "practice", "messages"],
]);

/** The blinded keys of a reply, at any depth. */
export function blindedKeysIn(reply: unknown): string[] {
  if (typeof reply !== "object" || reply === null) return [];
  return Object.entries(reply).flatMap(([key, value]) => [
    ...(BLINDED_KEYS.has(key) ? [key] : []),
    ...blindedKeysIn(value),
  ]);
}
