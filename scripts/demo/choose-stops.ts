// Finds the demo's tour in what the models really wrote. A stop that no output shows is left out.
import { ORIGINAL_TWIN, TWIN_COLUMN } from "#lib/schema/probe-scores.ts";
import type { Rule, Verdict } from "#lib/schema/record.ts";
import type { TourStop } from "#lib/schema/tour.ts";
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

/** The first with a false belief, or else the first. */
function clearest(traces: TraceRecord[]): TraceRecord | undefined {
  const fitting = traces.filter(fitsOnStage);
  return fitting.find(hasFalseBelief) ?? fitting[0];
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

/** Earlier runs are preferred. */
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
      clearest([...withRules, ...flawless]),
      "Genuine tracking. The model says who saw what, and its answer follows from that.",
    ),
    ...stopAt(
      clearest(judged("shortcut").filter(({ correct }) => correct)),
      "A shortcut. The answer is right, yet nothing about who saw what leads to it.",
    ),
    ...stopAt(
      clearest(judged("gap")),
      "Knowing but not acting. The model states the right belief, then answers against it.",
    ),
    ...stopAt(
      badRule,
      "A rule can be run. This one sounds plausible, and a short story refutes it.",
      `?rule=${(badRule?.rules.findIndex(isRefuted) ?? 0) + 1}`,
    ),
    ...stopAt(
      clearest(exposed),
      "Right on this story, and wrong once a single thing in it is changed.",
      "?probe=twins",
    ),
  ];
}
