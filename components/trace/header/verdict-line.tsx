import { useVerdictSighting } from "#components/labels/verdict-sightings.ts";
import { markRanges } from "#components/ui/mark-ranges.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { VerdictChip } from "#components/ui/verdict.tsx";
import type { CheckedRecord, Verdict } from "#lib/schema/record.ts";
import { isWholePrompt } from "#lib/trace/item-keys.ts";
import { stepMentions } from "./step-mentions.ts";

interface VerdictLineProps {
  record: CheckedRecord;
  /** Is given the step that the reason names. */
  onStep: (index: number) => void;
}

/** The checker's reason, with each step that it names as a way to that step. */
export function VerdictReason({ record: { verdictReason, steps }, onStep }: VerdictLineProps) {
  const reason = verdictReason ?? "";
  return markRanges(reason, stepMentions(reason, steps.length), (written, { index }) => (
    <button type="button" onClick={() => onStep(index)} className={LINK_CLASS}>
      {written}
    </button>
  ));
}

export function VerdictLine({ record, onStep }: VerdictLineProps) {
  if (record.verdict === null) return null;
  if (record.verdict === "unchecked" && isWholePrompt(record)) return null;
  return (
    <dl className="min-w-0 flex-1 basis-88">
      <dt className="text-muted text-xs leading-5">Checker suggests</dt>
      <dd className="flex min-h-7 items-center gap-x-2 gap-y-1 max-sm:flex-wrap text-[0.8125rem] leading-tight">
        <VerdictChip verdict={record.verdict} />
        <span className="wrap-anywhere min-w-0">
          <VerdictReason record={record} onStep={onStep} />
        </span>
      </dd>
    </dl>
  );
}

export function ListedVerdict({ traceId, verdict }: { traceId: string; verdict: Verdict }) {
  useVerdictSighting(traceId, true);
  return (
    <span className="relative flex shrink-0">
      <span className="sr-only">Checker suggests </span>
      <VerdictChip verdict={verdict} />
    </span>
  );
}
