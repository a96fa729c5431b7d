import clsx from "clsx";
import { LabelChip } from "#components/labels/label-chip.tsx";
import { MarkQuote } from "#components/labels/mark-quote.tsx";
import { markKey } from "#components/labels/marks.ts";
import type { LabelRevision } from "#lib/schema/label.ts";
import { STANDING_TITLES } from "#lib/schema/study/study-results.ts";
import { formatCount } from "#lib/text/wording.ts";
import type { Ruling } from "./use-ruling.ts";

interface ColumnProps extends Pick<LabelRevision, "label" | "note" | "marks"> {
  title: string;
  aside: string | null;
  tags?: string[];
  className?: string;
}

function Column({ title, aside, label, note, marks, tags = [], className }: ColumnProps) {
  return (
    <li
      className={clsx("flex min-w-0 flex-col gap-1 rounded-xl border bg-card px-3 py-2", className)}
    >
      <p className="flex flex-wrap items-baseline gap-x-2 gap-y-1">
        <span className="wrap-anywhere font-semibold">{title}</span>
        {label && <LabelChip label={label} />}
        {tags.map((tag) => (
          <span key={tag} className="rounded-full border px-2 text-muted text-xs">
            {tag}
          </span>
        ))}
        <span className="ml-auto text-muted text-xs">{aside}</span>
      </p>
      {note && (
        <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
          {note}
        </p>
      )}
      {marks.map((mark) => (
        <MarkQuote key={markKey(mark)} mark={mark} />
      ))}
    </li>
  );
}

/** What each person said, side by side, and what comes of it. */
export function LabelColumns({ ruling }: { ruling: Ruling }) {
  const { settlement, content, saveState } = ruling;
  const standing = STANDING_TITLES[settlement.standing];
  return (
    <ul
      aria-label="Labels"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
      tabIndex={0}
      className="relative grid shrink-0 grid-cols-[repeat(auto-fit,minmax(15rem,1fr))] gap-x-3 gap-y-2 text-[13px] lg:max-h-48 lg:overflow-y-auto"
    >
      {settlement.labels.map(({ annotator, seconds, ...content }) => (
        <Column
          key={annotator}
          {...content}
          title={annotator}
          aside={seconds === null ? null : `${formatCount(seconds)} s`}
        />
      ))}
      <Column
        {...content}
        title="Final label"
        label={settlement.finalLabel}
        aside={saveState === "unsaved" ? `${standing}. Your change is not saved` : standing}
        className="border-accent"
      />
    </ul>
  );
}
