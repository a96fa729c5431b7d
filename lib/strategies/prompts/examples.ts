import type { Reply } from "#lib/generate/reference/reference-trace.ts";

export interface WorkedExample extends Reply {
  story: string[];
  question: string;
}

/**
 * One true and one false belief, so that neither "the last place" nor "the first place" is taught.
 * The containers are rare ones: a model that copies an example's answer is wrong.
 * A change here changes every prompt, so raise each strategy's `promptVersion` with it.
 */
export const WORKED_EXAMPLES: readonly WorkedExample[] = [
  {
    story: [
      "Wren and Idris entered the cellar.",
      "The thimble is in the copper kettle.",
      "Idris moved the thimble to the violin case.",
      "Wren left the cellar.",
    ],
    question: "Where does Wren think the thimble is?",
    rules: [
      "If a person is in the room when an object is moved, then they see the move.",
      "If a person sees a move, then they believe the object is in the new place.",
      "If a person believes an object is in a place, then they look for it there.",
    ],
    steps: [
      "Wren saw the thimble in the copper kettle.",
      "Wren left the cellar after Idris moved the thimble.",
      "Wren saw Idris move the thimble to the violin case.",
      "Wren believes the thimble is in the violin case.",
    ],
    answer: "violin case",
  },
  {
    story: [
      "Osric and Thandi entered the stable.",
      "The harmonica is in the pewter tankard.",
      "Osric left the stable.",
      "Thandi moved the harmonica to the butter churn.",
    ],
    question: "Where will Osric look for the harmonica?",
    rules: [
      "If a person leaves before an object is moved, then they do not see the move.",
      "If a person does not see a move, then they keep their old belief.",
      "If a person believes an object is in a place, then they look for it there.",
    ],
    steps: [
      "Osric saw the harmonica in the pewter tankard.",
      "Osric left the stable before Thandi moved the harmonica.",
      "Osric did not see Thandi move the harmonica to the butter churn.",
      "Osric believes the harmonica is in the pewter tankard.",
    ],
    answer: "pewter tankard",
  },
];
