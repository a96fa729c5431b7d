import { Flag } from "lucide-react";
import type { Judgement } from "#lib/client/label-outbox.ts";
import { LabelChip } from "./label-chip.tsx";

export interface SignedJudgement extends Judgement {
  author: string;
}

/** What people have said about the trace in view. */
export function JudgementList({ judgements }: { judgements: SignedJudgement[] }) {
  if (judgements.length === 0) return null;
  return (
    <section
      aria-label="Labels and notes"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
      tabIndex={0}
      className="max-h-16 overflow-y-auto border-b px-4 py-2 text-[0.8125rem] -outline-offset-2 sm:max-h-24 sm:px-6"
    >
      <ul className="flex flex-wrap gap-x-6 gap-y-1">
        {judgements.map(({ author, label, note, marks }) => (
          <li key={author} className="flex min-w-0 flex-wrap items-baseline gap-x-2">
            <span className="wrap-anywhere font-medium">{author}</span>
            {label && <LabelChip label={label} />}
            {marks.map(({ call, start, quote }) => (
              <span
                key={`${call} ${start}`}
                className="flex min-w-0 items-baseline gap-1 text-muted"
              >
                <Flag
                  role="img"
                  aria-label="First error"
                  className="size-3 shrink-0 self-center text-accent"
                />
                <q className="max-w-56 truncate">{quote}</q>
              </span>
            ))}
            {note && (
              <span dir="auto" className="wrap-anywhere whitespace-pre-wrap">
                {note}
              </span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
