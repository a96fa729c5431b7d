import { useVerdictSighting } from "#components/labels/verdict-sightings.ts";
import { markRanges } from "#components/ui/mark-ranges.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { VerdictChip } from "#components/ui/verdict.tsx";
import type { CheckedRecord, Verdict } from "#lib/schema/record.ts";
import { stepMentions } from "./step-mentions.ts";

interface VerdictLineProps {
  record: CheckedRecord;
  /** Is given the step that the reason names. */
  onStep: (index: number) => void;
}

export function VerdictLine({
  record: { verdict, verdictReason, steps },
  onStep,
}: VerdictLineProps) {
  if (verdict === null) return null;
  const reason = verdictReason ?? "";
  return (
    <dl className="min-w-0 flex-1 basis-88">
      <dt className="text-muted text-xs leading-5">Checker suggests</dt>
      <dd className="flex min-h-7 items-center gap-x-2 max-sm:flex-wrap text-[0.8125rem] leading-tight">
        <VerdictChip verdict={verdict} />
        <span className="wrap-anywhere min-w-0">
          {markRanges(reason, stepMentions(reason, steps), (_, { index, name }) => (
            <button type="button" onClick={() => onStep(index)} className={LINK_CLASS}>
              {name}
            </button>
          ))}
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
