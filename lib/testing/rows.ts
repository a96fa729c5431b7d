/** Written for the tests, outputs included: no model produced these. */
export const MARBLE = [
  "Nadia and Oskar entered the porch.",
  "Nadia put the marble in the green_basket.",
  "Nadia left the porch.",
  "Oskar moved the marble to the tin_box.",
].join("\n");

const LANTERN = [
  "Priya and Wen entered the shed.",
  "The lantern is in the crate.",
  "Wen moved the lantern to the café locker.",
].join("\n");

export const ITEMS = [
  {
    story: MARBLE,
    question: "Where will Nadia look for the marble?",
    answer: "green_basket",
    order: 1,
  },
  { story: MARBLE, question: "Where is the marble really?", answer: "tin_box", order: 0 },
  {
    story: LANTERN,
    question: "Where will Priya look for the lantern?",
    answer: "café locker",
    order: 1,
  },
];

const OUTPUTS = {
  tracker: [
    "<rules>\nIf someone misses a move, then they keep their old belief.\n</rules>\n<think>\nNadia left first 👨🏻‍🚒.\nShe missed the move.\n</think>\n<answer>green basket</answer>",
    "<think>Oskar moved it last.</think><answer>tin box</answer>",
    "<think>Priya stayed and watched. 她看见了灯笼。</think><answer>café locker</answer>",
  ],
  guesser: [
    "<answer>tin box</answer>",
    "<answer>tin box</answer>",
    "<think>Let me go over the story once more and",
  ],
};

/** `tracker` gets all three right. `guesser` is wrong, right, and gives no answer. */
export function runRows(model: keyof typeof OUTPUTS) {
  return ITEMS.map((item, index) => ({ ...item, model, output: OUTPUTS[model][index] }));
}

/** Distinct rows, enough of them to span several of an import's batches. */
export function manyRows(count: number) {
  return Array.from({ length: count }, (_, index) => ({
    story: `${MARBLE}\nOskar counted to ${index}.`,
    question: "Where is the marble really?",
    answer: "tin_box",
    output: "<answer>tin box</answer>",
  }));
}
