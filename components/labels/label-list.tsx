import type { LabelContent } from "#lib/client/label-outbox.ts";
import { LabelChip } from "./label-chip.tsx";
import { MarkQuote } from "./mark-quote.tsx";
import { markKey } from "./marks.ts";

export interface SignedLabel extends LabelContent {
  /** One person may have judged a trace in several studies. */
  key: string;
  author: string;
}

/** What people have said about the trace in view. */
export function LabelList({ labels }: { labels: SignedLabel[] }) {
  if (labels.length === 0) return null;
  return (
    <section
      aria-label="Labels and notes"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
      tabIndex={0}
      className="relative max-h-16 overflow-y-auto border-b px-4 py-2 text-[0.8125rem] -outline-offset-2 sm:max-h-24 sm:px-6"
    >
      <ul className="flex flex-wrap gap-x-6 gap-y-1">
        {labels.map(({ key, author, label, note, marks, tags }) => (
          <li key={key} className="flex min-w-0 flex-wrap items-baseline gap-x-2">
            <span className="wrap-anywhere font-medium">{author}</span>
            {label && <LabelChip label={label} />}
            {tags.map((tag) => (
              <span key={tag} className="rounded-full border px-2 text-muted text-xs">
                {tag}
              </span>
            ))}
            {marks.map((mark) => (
              <MarkQuote key={markKey(mark)} mark={mark} />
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
