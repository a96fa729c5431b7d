import { setImmediate as letOthersRun } from "node:timers/promises";
import { type Reply, referenceReply } from "#lib/generate/reference/reference-trace.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Row } from "#lib/schema/row.ts";
import type { TrainingSettings } from "#lib/schema/training/training.ts";
import type { Asked, Example } from "#lib/schema/training/training-work.ts";
import { ROWS_PER_READ } from "#lib/server/datasets/stored-dataset.ts";
import type { Db } from "#lib/server/store/store.ts";
import { readTraces, toRecord } from "#lib/server/traces/stored-trace.ts";
import { completionFor, trainingPrompt } from "#lib/strategies/trainable.ts";
import { prepareItem } from "#lib/trace/prepare-item.ts";
import { type Listed, readPositions, shuffled } from "./splits.ts";

type Style = Pick<TrainingSettings, "strategy" | "prompt">;

interface Candidate {
  row: Row;
  listed: Listed;
  convention: ConventionName | null;
}

/** What an example teaches, or `null` for a question on which the source has nothing right. */
type Teacher = (candidate: Candidate) => Promise<Reply | null>;

const fromGold: Teacher = async ({ row, convention }) => {
  const { gold, analysis } = prepareItem(row, convention);
  const answer = gold ?? analysis.answer;
  return answer === null ? null : { rules: [], steps: [], answer };
};

const fromSimulator: Teacher = async ({ row, convention }) => {
  const { gold, analysis, isSame } = prepareItem(row, convention);
  const reply = referenceReply(row, analysis);
  return reply && (gold === null || isSame(gold, reply.answer)) ? reply : null;
};

function fromRun(db: Db, runId: string): Teacher {
  return async ({ listed }) => {
    const where = { runId, outcome: "right", item: { key: listed.itemKey } };
    const [trace] = await readTraces(db, where, 1);
    if (!trace) return null;
    const { rules, steps, modelAnswer } = toRecord(trace);
    // A model caught in a loop writes one line until its tokens run out.
    const distinct = (parts: { text: string }[]) => [...new Set(parts.map(({ text }) => text))];
    return { rules: distinct(rules), steps: distinct(steps), answer: modelAnswer ?? "" };
  };
}

function teacherOf(db: Db, learnFrom = "gold"): Teacher {
  if (learnFrom === "gold") return fromGold;
  return learnFrom === "reference" ? fromSimulator : fromRun(db, learnFrom);
}

/** Up to `wanted` questions that can be learnt from, in the seed's order. */
export async function chooseExamples(
  db: Db,
  settings: TrainingSettings,
  source: { rows: Listed[]; convention: ConventionName | null; wanted: number },
): Promise<Example[]> {
  const teach = teacherOf(db, settings.learnFrom);
  const candidates = shuffled(source.rows, `${settings.method} ${settings.seed}`);
  const examples: Example[] = [];
  for (let start = 0; start < candidates.length; start += ROWS_PER_READ) {
    const batch = candidates.slice(start, start + ROWS_PER_READ);
    const rows = await readPositions(
      db,
      settings.dataset,
      batch.map(({ position }) => position),
    );
    for (const [index, listed] of batch.entries()) {
      const row = rows[index] as Row;
      const reply = await teach({ row, listed, convention: source.convention });
      const completion = reply && completionFor(settings.strategy, reply);
      if (settings.method === "sft" ? completion === null : reply === null) continue;
      const { story, question, answer, choices } = row;
      const item = { story, question, answer, choices };
      examples.push({ ...askedOf(settings, listed.position, row), item, completion });
      if (examples.length === source.wanted) return examples;
    }
    await letOthersRun();
  }
  if (examples.length === 0) throw nothingToLearn(settings);
  return examples;
}

function nothingToLearn({ learnFrom = "gold", strategy }: TrainingSettings): TomscopeError {
  const reasons = new Map([
    ["gold", "None has a gold answer, or one that the engine derives. Add an answer column."],
    ["reference", "The simulator reads none of the stories. Train on generated ones."],
  ]);
  const ofRun = `Run ${learnFrom} answered none of them rightly with all that "${strategy}" asks for. Choose the dataset that it ran on.`;
  const message = `There is no question to train on. ${reasons.get(learnFrom) ?? ofRun}`;
  return new TomscopeError("invalid-request", message);
}

function askedOf({ strategy, prompt }: Style, position: number, row: Row): Asked {
  return { row: position, ...trainingPrompt(strategy, row, prompt) };
}

/** The same sample whatever the seed, shortest first, so that a batch holds little padding. */
export async function chooseQuestions(
  db: Db,
  style: Style,
  source: { dataset: string; rows: Listed[]; wanted: number },
): Promise<Asked[]> {
  const sample = shuffled(source.rows, "evaluation").slice(0, source.wanted);
  const positions = sample.map(({ position }) => position);
  const rows = await readPositions(db, source.dataset, positions);
  const lengthOf = ({ messages }: Asked): number => messages.at(-1)?.content.length ?? 0;
  return positions
    .map((position, index) => askedOf(style, position, rows[index] as Row))
    .sort((a, b) => lengthOf(a) - lengthOf(b));
}
