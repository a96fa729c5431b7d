import type { Row } from "#lib/schema/row.ts";

/** Mara sees the first move, Theo the first two, and Ines all three. */
export const THREE_MOVES: Partial<Row> = {
  story: [
    "Mara, Theo and Ines entered the kitchen.",
    "The key is in the blue drawer.",
    "Theo moved the key to the tin box.",
    "Mara exited the kitchen.",
    "Ines moved the key to the basket.",
    "Theo likes the basket.",
    "Theo exited the kitchen.",
    "Ines moved the key to the jar.",
  ].join("\n"),
  question: "Where will Mara look for the key?",
  answer: "tin box",
};

export const MARBLE: Partial<Row> = {
  story:
    "Sally and Anne are in the playroom. Sally puts her marble in the wicker basket and goes outside. " +
    "While she is away, Anne moves it to the tin box.",
  question: "Where will Sally look for her marble?",
  answer: "wicker basket",
};

/** Kofi leaves last, so the others take his word. */
export const RUMOUR: Partial<Row> = {
  story: [
    "Lena, Omar and Kofi entered the attic.",
    "The plum is in the red_crate.",
    "Lena made no movements and stayed in the attic for 1 minute.",
    "Lena exited the attic.",
    "Omar moved the plum to the green_bucket.",
    "Omar exited the attic.",
    "Kofi made no movements and stayed in the attic for 1 minute.",
    "Kofi exited the attic.",
    "Lena, Omar and Kofi entered the waiting_room.",
    "Lena publicly claimed that plum is in the blue_pantry.",
    "Kofi privately told Lena that the plum is in the green_bucket.",
  ].join("\n"),
  question: "Where does Lena really think the plum is?",
  answer: "green_bucket",
};
