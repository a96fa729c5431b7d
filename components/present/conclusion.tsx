import { LabelChip } from "#components/labels/label-chip.tsx";
import { AnswerLine } from "#components/trace/header/answer-line.tsx";
import { CheckerNoticeOfIds } from "#components/training/checker-notice.tsx";
import { VERDICT_MEANINGS, VerdictSwatch } from "#components/ui/verdict.tsx";
import { labelValues } from "#lib/query/traces/trace-entry.ts";
import { VERDICT_TITLES } from "#lib/schema/record.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";

const HEADING = "font-semibold font-serif text-xl leading-tight";

function Question() {
  return (
    <>
      <h2 className={HEADING}>Ask the room: did it follow who saw what?</h2>
      <p className="text-muted">
        Or did it take a shortcut, make a mistake, or know the belief and not act on it?
      </p>
    </>
  );
}

function Verdict({ trace }: { trace: TraceRecord }) {
  const verdict = trace.verdict ?? "unchecked";
  const labels = [
    ...new Set(labelValues(trace.labels.filter((one) => one.purpose !== "practice"))),
  ];
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <VerdictSwatch verdict={verdict} />
        <h2 className={HEADING}>
          <span className="font-normal text-muted">Checker suggests:</span>{" "}
          {VERDICT_TITLES[verdict]}
        </h2>
        {labels.map((label) => (
          <LabelChip key={label} label={label} />
        ))}
      </div>
      <p className="wrap-anywhere">{trace.verdictReason ?? VERDICT_MEANINGS[verdict]}</p>
      <CheckerNoticeOfIds runIds={[trace.run.id]} />
    </>
  );
}

/** The answers, with the question to the audience or else the verdict. */
export function Conclusion({ trace, isAsking }: { trace: TraceRecord; isAsking: boolean }) {
  return (
    <section
      aria-label={isAsking ? "Ask the room" : "Verdict"}
      className="flex min-h-20 shrink-0 flex-wrap items-center gap-x-8 gap-y-2 rounded-xl border border-accent bg-accent-soft px-4 py-2"
    >
      <AnswerLine record={trace} />
      <div className="flex min-w-0 flex-1 basis-72 flex-col gap-0.5">
        {isAsking ? <Question /> : <Verdict trace={trace} />}
      </div>
    </section>
  );
}
