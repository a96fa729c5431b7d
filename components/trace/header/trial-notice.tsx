import { type CheckedRecord, VERDICT_TITLES } from "#lib/schema/record.ts";
import { CONVENTIONS } from "#lib/story/conventions.ts";

interface TrialNoticeProps {
  stored: CheckedRecord;
  tried: CheckedRecord;
  showsChecks: boolean;
  onEnd: () => void;
}

function titleOf({ convention }: CheckedRecord): string {
  return convention === null ? "no convention" : CONVENTIONS[convention].title;
}

/** Says that what is on screen is not what is stored, and what the stored convention gives. */
export function TrialNotice({ stored, tried, showsChecks, onEnd }: TrialNoticeProps) {
  const differences = [
    stored.derivedAnswer !== tried.derivedAnswer &&
      `the story gives ${stored.derivedAnswer ?? "no answer"}`,
    showsChecks &&
      stored.verdict !== null &&
      stored.verdict !== tried.verdict &&
      `the checker suggests ${VERDICT_TITLES[stored.verdict]}`,
  ].filter(Boolean);

  return (
    <p
      role="status"
      className="wrap-anywhere shrink-0 rounded-lg bg-warn-soft px-3 py-1.5 text-[0.8125rem]"
    >
      <strong className="font-semibold text-warn">
        Checked under {titleOf(tried)}, in this view only.
      </strong>{" "}
      It is stored under {titleOf(stored)}, where{" "}
      {differences.join(" and ") || "the story gives the same answer"}.{" "}
      <button type="button" onClick={onEnd} className="underline underline-offset-2">
        Back to {titleOf(stored)}
      </button>
    </p>
  );
}
