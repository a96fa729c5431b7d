import type { LabelValue } from "#lib/schema/label.ts";

/** In the order in which to try them: the first that fits is the label. */
export const LABEL_GUIDE: { label: LabelValue; meaning: string }[] = [
  {
    label: "unclear",
    meaning: "You cannot follow it to any answer: it breaks off, goes in circles or is nonsense.",
  },
  {
    label: "gap",
    meaning: "It works out correctly what the character believes, then answers something else.",
  },
  {
    label: "shortcut",
    meaning:
      "The answer does not come from who saw or heard what. It is just stated, or taken from the object's first, latest or real place, or from the last remark.",
  },
  {
    label: "mistaken",
    meaning:
      "It does reason from who saw or heard what, but gets a fact that matters wrong or draws the wrong belief from it. A lucky right answer still belongs here.",
  },
  {
    label: "genuine",
    meaning:
      "It says truly who saw or heard what, reaches the right belief from that, and answers to match. A harmless slip is fine.",
  },
];

export const FIRST_ERROR_MEANING =
  "The first error is the earliest step that is untrue of the story, or of what somebody in it saw, heard or thinks.";
