import type { Item } from "#lib/schema/item.ts";
import type { LabelValue } from "#lib/schema/label.ts";
import type { TraceEntry } from "#lib/schema/trace.ts";
import { isWholePrompt, itemTitle } from "#lib/trace/item-keys.ts";
import { findHits, type Hit, type SearchTerm } from "./search.ts";

const EXCERPT_LENGTH = 240;
const LEAD_BEFORE_HIT = 40;
const LONGEST_SEARCHED_FOR_EXCERPT = 50_000;

export const TRACES_PER_PAGE = 100;

/** How many other answers to its item, and how many linked questions, a trace links to. */
export const MAX_SAME_ITEM = 100;

export type ListedTrace = Item &
  Pick<TraceEntry, "id" | "run" | "modelAnswer" | "outcome" | "verdict" | "words"> & {
    output: string;
    labels: { label: LabelValue | null }[];
  };

function excerptAt(text: string, start: number): string {
  const end = start + EXCERPT_LENGTH;
  const excerpt = text.slice(start, end).toWellFormed().replace(/\s+/g, " ").trim();
  return `${start > 0 ? "…" : ""}${excerpt}${end < text.length ? "…" : ""}`;
}

function excerptAround(text: string, hit: Hit): string {
  if (hit.start <= LEAD_BEFORE_HIT) return excerptAt(text, 0);
  const wordStart = text.indexOf(" ", hit.start - LEAD_BEFORE_HIT) + 1 || hit.start;
  return excerptAt(text, Math.min(wordStart, hit.start));
}

export function excerptOf(
  trace: Pick<ListedTrace, "output" | "story">,
  terms: SearchTerm[],
): Pick<TraceEntry, "excerpt" | "excerptFrom"> {
  for (const excerptFrom of ["output", "story"] as const) {
    const text = trace[excerptFrom];
    const [hit] = findHits(text.slice(0, LONGEST_SEARCHED_FOR_EXCERPT), terms);
    if (hit) return { excerpt: excerptAround(text, hit), excerptFrom };
  }
  return { excerpt: excerptAt(trace.output, 0), excerptFrom: "output" };
}

export function labelValues(labels: ListedTrace["labels"]): LabelValue[] {
  return labels.flatMap(({ label }) => (label === null ? [] : [label]));
}

export function toTraceEntry(trace: ListedTrace, terms: SearchTerm[] = []): TraceEntry {
  return {
    id: trace.id,
    run: trace.run,
    question: itemTitle(trace),
    isWholePrompt: isWholePrompt(trace),
    ...excerptOf(trace, terms),
    answer: trace.answer,
    modelAnswer: trace.modelAnswer,
    outcome: trace.outcome,
    verdict: trace.verdict,
    words: trace.words,
    labels: labelValues(trace.labels),
  };
}
