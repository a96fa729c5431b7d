// Finds the demo's tour in what the models really wrote. A stop that no output shows is left out.
import { ORIGINAL_TWIN, TWIN_COLUMN } from "#lib/schema/probes/probe-scores.ts";
import type { Rule, Verdict } from "#lib/schema/record.ts";
import type { TourStop } from "#lib/schema/share/tour.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";

export interface RecordedRun {
  traces: TraceRecord[];
  /** Those of its story probe, if it has one. */
  twins: TraceRecord[];
}

const MOST_STEPS_ON_A_STAGE = 8;

/** Only there can a model that answers from reality be told from one that tracks. */
function hasFalseBelief({ shortcutsRight }: TraceRecord): boolean {
  return shortcutsRight?.includes("real-location") === false;
}

function fitsOnStage({ steps, modelAnswer }: TraceRecord): boolean {
  return modelAnswer !== null && steps.length > 0 && steps.length <= MOST_STEPS_ON_A_STAGE;
}

/** What the checker cannot read is often a small model's gibberish. */
function countUnread({ steps, rules }: TraceRecord): number {
  return [...steps, ...rules].filter(({ status }) => status === "unchecked").length;
}

/** A false belief counts most, then being readable, then saying more. */
function clearest(traces: TraceRecord[]): TraceRecord | undefined {
  return traces
    .filter(fitsOnStage)
    .sort(
      (a, b) =>
        Number(hasFalseBelief(b)) - Number(hasFalseBelief(a)) ||
        countUnread(a) - countUnread(b) ||
        b.steps.length - a.steps.length,
    )[0];
}

function stopAt(trace: TraceRecord | undefined, caption: string, query = ""): TourStop[] {
  return trace ? [{ view: `/traces/${trace.id}${query}`, caption }] : [];
}

function isRefuted({ status }: Rule): boolean {
  return status === "fails";
}

function failsATwin(original: TraceRecord, twins: TraceRecord[]): boolean {
  const again = twins.find(
    ({ story, question }) => story === original.story && question === original.question,
  );
  if (!original.correct || !again?.correct) return false;
  return twins.some(
    ({ metadata, outcome }) =>
      metadata.family === again.metadata.family &&
      metadata.question_kind === again.metadata.question_kind &&
      metadata[TWIN_COLUMN] !== ORIGINAL_TWIN &&
      outcome === "wrong",
  );
}

/** Of equals, the earlier is taken. A caption shows from the start, so none gives the verdict away. */
export function chooseStops(runs: RecordedRun[]): TourStop[] {
  const traces = runs.flatMap((run) => run.traces);
  const judged = (verdict: Verdict): TraceRecord[] =>
    traces.filter((trace) => trace.verdict === verdict);
  const flawless = judged("genuine").filter(
    ({ firstError, rules }) => firstError === null && !rules.some(isRefuted),
  );
  const withRules = flawless.filter(({ rules }) => rules.length > 0);
  const badRule = clearest(traces.filter(({ rules }) => rules.some(isRefuted)));
  const exposed = runs.flatMap((run) => run.traces.filter((one) => failsATwin(one, run.twins)));

  return [
    ...stopAt(
      clearest(withRules) ?? clearest(flawless),
      "Follow the lanes, then the steps. Does the model track who saw what?",
    ),
    ...stopAt(
      clearest(judged("shortcut")),
      "Look in the steps for who saw what. Where does this answer come from?",
    ),
    ...stopAt(
      clearest(judged("gap")),
      "Knowing is one thing, and acting on it another. Hold the steps against the answer.",
    ),
    ...stopAt(
      badRule,
      "A rule can be run. Do these hold in every story?",
      `?rule=${(badRule?.rules.findIndex(isRefuted) ?? 0) + 1}`,
    ),
    ...stopAt(
      clearest(exposed),
      "Right on this story, and wrong once a single thing in it is changed.",
      "?probe=twins",
    ),
  ];
}
