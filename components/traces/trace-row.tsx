import clsx from "clsx";
import { useShowsChecks } from "#components/labels/checks-toggle.tsx";
import { LabelChip } from "#components/labels/label-chip.tsx";
import { Link, type LinkProps } from "#components/providers/navigation.tsx";
import { OutcomeMark } from "#components/trace/header/outcome-mark.tsx";
import { ListedVerdict } from "#components/trace/header/verdict-line.tsx";
import { markRanges } from "#components/ui/mark-ranges.tsx";
import { findHits, type SearchTerm } from "#lib/query/traces/search.ts";
import type { TraceEntry } from "#lib/schema/trace.ts";
import { countOf } from "#lib/text/wording.ts";

function WithHits({ text, terms }: { text: string; terms: SearchTerm[] }) {
  return markRanges(text, findHits(text, terms), (hit) => (
    <mark className="rounded-sm bg-hit font-medium text-ink">{hit}</mark>
  ));
}

interface TraceRowProps extends LinkProps {
  entry: TraceEntry;
  terms: SearchTerm[];
  isActive: boolean;
}

export function TraceRow({ entry, terms, isActive, ...link }: TraceRowProps) {
  const { question, excerpt, run, words, labels, answer, modelAnswer, outcome } = entry;
  const [showsChecks] = useShowsChecks();
  const hasVerdict = !entry.isWholePrompt || entry.verdict !== "unchecked";
  return (
    <Link
      {...link}
      aria-current={isActive || undefined}
      className={clsx(
        "flex flex-col gap-x-6 gap-y-1 border-b border-l-3 py-2.5 pr-4 pl-3.5 -outline-offset-2 md:flex-row",
        isActive ? "border-l-accent bg-accent-soft" : "border-l-transparent hover:bg-page",
      )}
    >
      <div className="flex min-w-0 flex-1 flex-col gap-0.5">
        <p className="wrap-anywhere line-clamp-2 font-serif text-base md:line-clamp-1">
          <WithHits text={question} terms={terms} />
        </p>
        <p className="wrap-anywhere line-clamp-2 text-[0.8125rem] text-muted md:line-clamp-1">
          {entry.excerptFrom === "story" && (
            <span className="font-medium">In the {entry.isWholePrompt ? "prompt" : "story"}: </span>
          )}
          {excerpt === "" ? "The output is empty." : <WithHits text={excerpt} terms={terms} />}
        </p>
        <p className="relative flex h-6 items-center gap-2 overflow-hidden text-muted text-xs">
          <span className="truncate font-medium">{run.name}</span>
          <span className="shrink-0">{countOf(words, "word")}</span>
          {showsChecks && hasVerdict && (
            <ListedVerdict traceId={entry.id} verdict={entry.verdict} />
          )}
          {[...new Set(labels)].map((label) => (
            <LabelChip key={label} label={label} />
          ))}
        </p>
      </div>
      <div className="flex shrink-0 gap-x-3 gap-y-0.5 text-[0.8125rem] max-md:items-center md:w-48 md:flex-col md:pt-1">
        <OutcomeMark outcome={outcome} />
        {modelAnswer !== null && (
          <p className="truncate">
            <span className="text-muted">Said </span>
            {modelAnswer}
          </p>
        )}
        {answer !== null && outcome !== "right" && (
          <p className="truncate max-md:max-w-[40%] max-md:shrink-0">
            <span className="text-muted">True </span>
            {answer}
          </p>
        )}
      </div>
    </Link>
  );
}
