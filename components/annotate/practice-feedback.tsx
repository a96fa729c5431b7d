import clsx from "clsx";
import { Button } from "#components/ui/button.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import { LABEL_TITLES, type LabelValue } from "#lib/schema/label.ts";
import type { Assignment } from "#lib/schema/study/annotation.ts";

interface PracticeFeedbackProps {
  feedback: Assignment["feedback"];
  chosen: LabelValue | null;
  onContinue: () => void;
}

function Words({ feedback, chosen }: Omit<PracticeFeedbackProps, "onContinue">) {
  if (chosen === null) {
    return "This one is for practice, and does not count. Choose a label to see the expected one.";
  }
  if (!feedback) return "The expected label will show once yours has been saved.";
  const expected = LABEL_TITLES[feedback.label];
  return (
    <>
      <strong className="font-semibold">
        {chosen === feedback.label
          ? `Yes, this is “${expected}”.`
          : `You chose “${LABEL_TITLES[chosen]}”. The expected label is “${expected}”.`}
      </strong>{" "}
      {feedback.text}
    </>
  );
}

export function PracticeFeedback({ feedback, chosen, onContinue }: PracticeFeedbackProps) {
  const judged = chosen === feedback?.label ? "bg-good-soft" : "bg-warn-soft";
  return (
    <div
      className={clsx(
        "flex min-h-11 items-center gap-3 border-b px-4 py-1.5 sm:px-6",
        chosen && feedback ? judged : "bg-sunken",
      )}
    >
      <p
        role="status"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
        tabIndex={0}
        className="wrap-anywhere max-h-32 flex-1 overflow-y-auto whitespace-pre-wrap"
      >
        <Words feedback={feedback} chosen={chosen} />
      </p>
      {chosen && (
        <Button tone="primary" aria-keyshortcuts="Enter" onClick={onContinue}>
          Continue
          <span aria-hidden className="contents">
            <Kbd>Enter</Kbd>
          </span>
        </Button>
      )}
    </div>
  );
}
