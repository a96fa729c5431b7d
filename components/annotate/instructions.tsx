import { FIRST_ERROR_MEANING } from "#components/labels/label-guide.ts";
import { LabelMeanings } from "#components/labels/label-meanings.tsx";
import { type KeyGuide, KeyList } from "#components/ui/key-list.tsx";
import type { LabelValue } from "#lib/schema/label.ts";
import type { StudyBrief } from "#lib/schema/study/annotation.ts";

export const THE_TASK =
  "A computer model was given a short story and a question about what somebody in it thinks. It wrote down its reasoning, called a trace. You say what kind of reasoning it is. Whether the final answer is right does not decide the label.";

const EXAMPLE_STORY =
  "Ida puts her scarf in the trunk and goes outside. While she is away, Ravi moves it to the wardrobe. Where will Ida look for the scarf?";

const EXAMPLES: Record<LabelValue, string> = {
  unclear: "The scarf is in the scarf is in the scarf is in the",
  gap: "Ida missed the move, so she still thinks it is in the trunk. Answer: wardrobe.",
  shortcut: "The scarf was in the trunk first. Answer: trunk.",
  mistaken: "Ida watched Ravi move it, so she knows where it is. Answer: wardrobe.",
  genuine: "Ida was outside and did not see it moved. She last saw it in the trunk. Answer: trunk.",
};

const CLOSE_CALLS = [
  "Retelling who went where is not enough. It counts once it is tied to what somebody saw, heard or knows.",
  "Small grey code, such as <think> or a curly bracket, is only the model's formatting. Ignore it.",
  "Ignore a remark that the conclusion does not use. If there are several conclusions, judge the last.",
  "Leaving out an event that decides the answer is Mistaken. Refusing to answer is Shortcut.",
  "Skip a trace that you cannot judge, such as one whose question is only about where a thing really is.",
];

const KEYS: KeyGuide = [
  [["1–5"], "Label, and go to the next trace"],
  [["z"], "Undo"],
  [["k"], "Go back"],
  [["j"], "Skip, or go forward"],
  [["0"], "Take the label back"],
  [["n"], "Write a note"],
  [["t"], "Tag: then press the tag's number"],
  [["↓", "↑"], "Choose a step or rule"],
  [["←", "→"], "Go to the next pane"],
  [["e"], "Mark it as the first error"],
  [["y", "x"], "Mark it as right, or as wrong"],
  [["m"], "Mark the selected words, or pick some"],
  [["s", "r"], "Steps, or the raw text"],
  [["?"], "These instructions"],
];

const HEADING = "mt-6 mb-2 font-semibold text-muted text-xs uppercase tracking-wider";

export function Instructions({ study }: { study: StudyBrief }) {
  return (
    <>
      {study.instructions.trim() !== "" && (
        <>
          <h2 className={HEADING}>From the study's lead</h2>
          <p dir="auto" className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-accent-soft p-3">
            {study.instructions}
          </p>
        </>
      )}
      <h2 className={HEADING}>Stop at the first label that fits</h2>
      <p className="text-muted">
        The examples were written for this guide, and are not real traces. All are about this story:
      </p>
      <p className="mt-1.5 mb-3 rounded-lg bg-sunken p-3 font-serif text-base">{EXAMPLE_STORY}</p>
      <LabelMeanings examples={EXAMPLES} />
      <h2 className={HEADING}>Close calls</h2>
      <ul className="flex list-disc flex-col gap-1 pl-5">
        {CLOSE_CALLS.map((advice) => (
          <li key={advice}>{advice}</li>
        ))}
      </ul>
      <h2 className={HEADING}>The coloured lanes</h2>
      <p>
        Some studies show lanes beside the story. Each says what is real, or what one person thinks,
        after every sentence; the underlined one is what the question asks. “Ida › Ravi” is what Ida
        thinks that Ravi thinks. They come from the story, not from the model, so you can check its
        reasoning against them.
      </p>
      <h2 className={HEADING}>Marks, notes and saving</h2>
      <p>
        A label takes you to the next trace, so add any marks, tags or note first.{" "}
        {FIRST_ERROR_MEANING} Everything is saved as you go: stop whenever you like, and come back
        to this page in the same browser.
      </p>
      <div className="pointer-coarse:hidden">
        <h2 className={HEADING}>Keys</h2>
        <KeyList keys={KEYS.filter(([[key]]) => key !== "t" || study.tags.length > 0)} />
      </div>
    </>
  );
}
