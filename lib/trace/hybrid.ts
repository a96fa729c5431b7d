// Under `symbolic` and `bayes` a model writes no answer. Code works one out from what it gave.
import type { Call, Weighing } from "#lib/schema/call.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { EventLine } from "#lib/schema/given-events.ts";
import type { CheckedRecord, Claim, Step } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { filterBeliefs } from "#lib/stats/posterior.ts";
import { readItem } from "#lib/story/analyse-item.ts";
import type { StoryEvent } from "#lib/story/events.ts";
import { actorsOf } from "#lib/story/events.ts";
import { writtenLines } from "#lib/story/given/notation.ts";
import type { World } from "#lib/story/world.ts";
import { codePointCounter, slice } from "#lib/text/range.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { storyUnits } from "#lib/text/turns.ts";
import type { Answer } from "./answer/answer.ts";
import type { PreparedItem } from "./prepare-item.ts";

export interface HybridReading extends Pick<CheckedRecord, "answeredBy" | "steps" | "posterior"> {
  answer: Answer | null;
  reason: string;
}

/** Shares closer than this are a tie, and rounding must not break it. */
const TIE = 1e-9;
const LIKELIEST = "The answer is the likeliest belief at the end.";
const TIED = "At the end the likeliest beliefs tie, so there is no answer.";

function asAnswer(text: string | null, { question, isSame }: PreparedItem): Answer | null {
  if (text === null) return null;
  const { candidates } = question;
  const named =
    candidates.find((one) => one.text === text) ?? candidates.find((one) => isSame(one.text, text));
  const kind = named ? "named" : "other";
  return { start: 0, end: 0, kind, text: named?.text ?? text, isOnlyAnswer: true };
}

/** The lines that a parsed event could be written as. */
function formsOf(event: StoryEvent): string[][] {
  if (event.kind === "contain") return [["in", event.object, event.container]];
  if (event.kind === "situate") return [["in", event.thing, event.room]];
  if (event.kind === "move" || event.kind === "carry") {
    const placing = [event.object, event.kind === "move" ? event.container : event.room];
    return [
      ["move", event.who, ...placing],
      ["in", ...placing],
    ];
  }
  const kind = event.kind === "be" ? "enter" : event.kind;
  return kind === "enter" || kind === "leave" ? actorsOf(event).map((who) => [kind, who]) : [];
}

/** Only comings, goings, placings and moves are held against the story's own events. */
function checkLine({ kind, names, sentence }: EventLine, text: string, world: World): Claim[] {
  if (!["enter", "leave", "in", "move"].includes(kind)) return [];
  const said = kind === "enter" || kind === "leave" ? (names[0] ?? "").split(" and ", 1) : names;
  const key = [kind, ...said].map(phraseKey).join();
  const alike = world.events.filter((event) =>
    formsOf(event).some((form) => form.map(phraseKey).join() === key),
  );
  const found = alike.find((event) => event.sentence === sentence) ?? alike[0];
  const at = found?.sentence ?? sentence;
  const reason = found ? `The story says so at ${at + 1}` : "The story has no such event";
  return [{ kind: "event", text, status: found ? "true" : "false", reason, sentences: [at] }];
}

function unreadLine(text: string): Claim {
  const reason = "This is no event in the engine's notation, so it was not used";
  return { kind: "event", text, status: "unchecked", reason, sentences: [] };
}

function readListedEvents(
  row: Row,
  { output }: Call,
  item: PreparedItem,
  convention: ConventionName | null,
): HybridReading {
  const { world } = item.analysis;
  const written = writtenLines(output, storyUnits(row.story).length);
  const events = { lines: written.flatMap(({ event }) => event ?? []) };
  const reading = readItem({ ...row, events }, world?.convention ?? convention);
  const toCodePoints = codePointCounter(output);
  const steps = written.map((line): Step => {
    const text = slice(output, line);
    const checked = line.event && world && !row.events ? checkLine(line.event, text, world) : [];
    const claims = line.event ? checked : [unreadLine(text)];
    const span = { text, call: 0, start: toCodePoints(line.start), end: toCodePoints(line.end) };
    return { ...span, marker: null, status: claims[0]?.status ?? "unchecked", claims };
  });
  const counted = `The engine read ${events.lines.length} of ${written.length} lines as events`;
  return {
    answeredBy: "engine",
    answer: asAnswer(reading.answer, item),
    steps,
    posterior: null,
    reason: reading.abstention
      ? `${counted}, and could not answer. ${events.lines.length > 0 ? reading.abstention.reason : ""}`.trim()
      : `${counted}, and answered from them.`,
  };
}

function readWeighing(weighing: Weighing, item: PreparedItem): HybridReading {
  const { people, candidates, evidence, drift } = weighing;
  const after = filterBeliefs(evidence, drift);
  const last = after.at(-1) ?? [];
  const [likeliest = null, rival] = candidates.filter(
    (_, index) => (last[index] ?? 0) > Math.max(...last) - TIE,
  );
  const sentences = evidence.map(({ perceived }, at) => ({ perceived, shares: after[at] ?? [] }));
  return {
    answeredBy: "posterior",
    answer: asAnswer(rival === undefined ? likeliest : null, item),
    steps: [],
    posterior: { people, candidates, sentences },
    reason: `The model gave only likelihoods. ${rival === undefined ? LIKELIEST : TIED}`,
  };
}

/** `null` for a trace in which the model itself answers. */
export function readHybrid(
  row: Row,
  item: PreparedItem,
  convention: ConventionName | null,
): HybridReading | null {
  const call = row.calls.at(-1);
  if (call?.weighing) return readWeighing(call.weighing, item);
  return call?.listsEvents ? readListedEvents(row, call, item, convention) : null;
}

/** The rubric is about written reasoning, and such a trace has none. */
export function hybridFields(
  { answeredBy, posterior, steps, reason }: HybridReading,
  order: number | null,
): Partial<CheckedRecord> {
  const firstError = steps.findIndex(({ status }) => status === "false");
  return {
    answeredBy,
    posterior,
    steps,
    firstError: firstError < 0 ? null : firstError,
    verdict: order === 0 ? "control" : "no-reasoning",
    verdictReason: reason,
  };
}
