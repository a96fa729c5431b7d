import { useVerdictSighting } from "#components/labels/verdict-sightings.ts";
import { VerdictChip } from "#components/ui/verdict.tsx";
import type { CheckedRecord, Verdict } from "#lib/schema/record.ts";

export function VerdictLine({ record: { verdict, verdictReason } }: { record: CheckedRecord }) {
  if (verdict === null) return null;
  return (
    <dl className="min-w-0 flex-1 basis-88">
      <dt className="text-muted text-xs leading-5">Checker suggests</dt>
      <dd className="flex min-h-7 items-center gap-x-2 max-sm:flex-wrap text-[0.8125rem] leading-tight">
        <VerdictChip verdict={verdict} />
        <span className="wrap-anywhere min-w-0">{verdictReason}</span>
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
