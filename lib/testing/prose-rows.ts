/** Written for the tests, outputs included: no model produced these. */
export const KILN = [
  "Ines is a potter with an order of bowls to finish.",
  "She loads the kiln and sees that it is hot.",
  "While she is at lunch, a power cut leaves the kiln cold.",
  "Ines knows nothing of the power cut.",
].join(" ");

export const KILN_ITEM = {
  story: KILN,
  question: "Does Ines believe the kiln is hot or cold?",
  choices: ["Ines believes the kiln is cold.", "Ines believes the kiln is hot."],
  answer: "Ines believes the kiln is hot.",
};

export const KILN_ROW = {
  ...KILN_ITEM,
  model: "reader",
  output:
    "<think>\nInes did not see the power cut.\nSo Ines believes the kiln is hot.\n</think>\n<answer>B</answer>",
};

export const KILN_EVENTS = "2: state(kiln, hot)\n3: state(kiln, cold)\n4: miss(Ines)";

export const PICNIC = [
  "Mina: Hi both, lovely weather for a picnic.",
  "Ravi: It is. I brought lemonade.",
  "Ilse: And I baked a pie.",
  "Mina: Sorry, I have to go and move my car.",
  "Ravi: No problem, Mina.",
  "Ilse: So, any news?",
  "Ravi: I bought a kayak.",
  "Ilse: How brave of you.",
  "Mina: I'm back! What did I miss?",
  "Ilse: Only the pie.",
].join("\n");
