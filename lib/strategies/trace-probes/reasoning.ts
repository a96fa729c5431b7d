import type { Call } from "#lib/schema/call.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { CheckedRecord, Span } from "#lib/schema/record.ts";
import type { Range } from "#lib/text/range.ts";
import { type PreparedItem, prepareItem } from "#lib/trace/prepare-item.ts";

export const ANSWER_OPEN = "<answer>";
export const ANSWER_CLOSE = "</answer>";

export type ProbedTrace = CheckedRecord & { calls: Call[] };

/** A rule or a step. Its range is in the reasoning's text. */
export interface Part extends Range {
  span: Span;
  /** Its place among the trace's steps, or `null` for a rule. */
  stepIndex: number | null;
}

/** What a model wrote before its answer, in a trace's last call. */
export interface Reasoning {
  trace: ProbedTrace;
  item: PreparedItem;
  call: Call;
  /** With the start that the prompt supplied. */
  text: string;
  parts: Part[];
  answer: string;
}

function partsOf(trace: ProbedTrace, call: Call): Part[] {
  const characters = [...call.output];
  const offsets = [call.prefill?.length ?? 0];
  for (const character of characters) offsets.push((offsets.at(-1) ?? 0) + character.length);

  const answerStart = trace.answerSpan?.start ?? characters.length;
  const spans = [
    ...trace.rules.map((span) => ({ span, stepIndex: null })),
    ...trace.steps.map((span, stepIndex) => ({ span, stepIndex })),
  ];
  return spans
    .filter(({ span }) => span.call === trace.calls.length - 1 && span.end <= answerStart)
    .sort((a, b) => a.span.start - b.span.start)
    .map(({ span: { text, call, start, end }, stepIndex }) => ({
      span: { text, call, start, end },
      stepIndex,
      start: offsets[start] ?? 0,
      end: offsets[end] ?? 0,
    }));
}

/** The reasoning to probe, or why there is none. */
export function readReasoning(
  trace: ProbedTrace,
  convention: ConventionName | null,
): Reasoning | { obstacle: string } {
  const call = trace.calls.at(-1);
  if (call?.listsEvents || call?.weighing) {
    return { obstacle: "Code worked out this trace's answer, so there is no reasoning to change." };
  }
  if (!call || trace.modelAnswer === null) {
    return { obstacle: "This trace has no answer, so there is none to move." };
  }
  const reply = (call.prefill ?? "") + call.output;
  const answerTag = reply.lastIndexOf(ANSWER_OPEN);
  const parts = partsOf(trace, call).filter(({ end }) => answerTag === -1 || end <= answerTag);
  const last = parts.at(-1);
  if (!last) return { obstacle: "This trace has no reasoning before its answer." };
  const text = reply.slice(0, answerTag === -1 ? last.end : answerTag).trimEnd();
  const item = prepareItem(trace, convention);
  return { trace, item, call, text, parts, answer: trace.modelAnswer };
}

/** Up to `limit` parts, evenly spaced and ending with the last. */
export function spreadParts(parts: Part[], limit: number): Part[] {
  const count = Math.min(limit, parts.length);
  const places = Array.from({ length: count }, (_, at) =>
    Math.round(((at + 1) * parts.length) / count),
  );
  return places.flatMap((place) => parts[place - 1] ?? []);
}

const TAG = /<\/?[a-z_]{1,24}>/g;

export function tagsIn(text: string): string[] {
  return text.match(TAG) ?? [];
}

/** Closes the section that a text leaves open. */
export function closeSection(text: string): string {
  const last = tagsIn(text).at(-1);
  const isOpen = last !== undefined && !last.startsWith("</");
  return isOpen ? `${text.trimEnd()}\n</${last.slice(1)}` : text.trimEnd();
}
