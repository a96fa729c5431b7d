import { z } from "zod";
import { callOf } from "#lib/schema/call.ts";
import type { Item, Metadata } from "#lib/schema/item.ts";
import { badFile, type Place } from "../faults.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { hasColumns } from "./common/adapted-table.ts";
import { readKeyedJson, sampleEntry } from "./common/keyed-json.ts";
import { optionAt } from "./common/lettered.ts";
import { itemRow } from "./common/rows.ts";
import { parseShape, shapedRecords, Text } from "./common/shapes.ts";
import { simpleTomSlices } from "./simpletom.ts";
import { datasetOf, TERMS } from "./terms.ts";

const OPTION_LINE = /^(?:\([A-Z]\)|[A-Z]\.)\s(.+)$/;

const Summary = z.object({ benchmark: z.string().regex(/^simpletom/i), model: Text.trim() });
const Result = z.looseObject({
  prompt: Text,
  correct_answer: Text,
  model_response: z.string().nullable(),
  metadata: z.looseObject({ id: Text, scenario: z.string().optional() }),
});

const Part = z.object({ text: z.string() });
/** What OpenAI's Responses API, its Chat Completions API and Anthropic's Messages API return. */
const Reply = z.object({
  model: z.string().trim().optional(),
  output: z.array(z.object({ content: z.array(Part).nullish() })).optional(),
  choices: z.array(z.object({ message: z.object({ content: z.string() }) })).optional(),
  content: z.array(Part.partial()).optional(),
});
const Inference = z.looseObject({
  prompt: Text,
  correct: Text,
  id: Text,
  llm_output: z.union([z.string(), Reply]),
});

interface Answered {
  id: string;
  prompt: string;
  goldLetter: string;
  output: string | null;
  model: string | null;
  runName: string;
  slices: Metadata;
  /** The file's own grades and timings, which are kept and never used. */
  notes: Metadata;
}

/** `{ summary, results }`, as the Agent-Robustness-Via-ToM project writes its evaluations. */
export async function openSimpleTomResults(source: Source): Promise<OpenedFile | null> {
  const { file } = source;
  const summary = Summary.safeParse(await summaryOf(source)).data;
  if (!summary) return null;
  const { benchmark, model } = summary;
  const dataset = datasetOf("SimpleToM", benchmark, TERMS.simpleTom);

  async function* readRows(): AsyncGenerator<FileRow> {
    const whole = await readKeyedJson(file);
    const results = parseShape(z.array(z.unknown()), whole.get("results"), { file });
    for (const [index, result] of results.entries()) {
      const place = { file, spot: `record ${index + 1} of "results"` };
      const parsed = parseShape(Result, result, place);
      const { prompt, correct_answer: goldLetter, model_response: output, ...rest } = parsed;
      const { metadata, ...notes } = rest;
      const slices = { scenario_name: metadata.scenario };
      const runName = `${model} · ${dataset.name}`;
      const answered = { id: metadata.id, prompt, goldLetter, output, model, runName };
      yield toRow({ ...answered, slices, notes }, place);
    }
  }

  return { format: "simpletom-results", dataset, rows: readRows(), notices: [] };
}

/** Where a tool has sorted the keys, the summary comes after all the results. */
async function summaryOf(source: Source): Promise<unknown> {
  const text = await source.firstText();
  const startsWithResults = /^\s*\{\s*"results"/.test(text) && text.includes('"model_response"');
  return sampleEntry(source, { key: "summary", mayComeLate: startsWithResults });
}

/** What SimpleToM's own inference script writes: a prompt and the API's reply in each line. */
export async function openSimpleTomInference(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "prompt", "correct", "id", "llm_output"))) return null;
  if (await hasColumns(source, "story")) return null;

  const notices = new Notices();

  async function* readRows(): AsyncGenerator<FileRow> {
    for await (const { value: parsed, place } of shapedRecords(source, Inference, notices)) {
      const { prompt, correct: goldLetter, id, llm_output: reply, ...notes } = parsed;
      const model = typeof reply === "string" ? null : (reply.model ?? null);
      const output = textOf(reply, place);
      const runName = model ?? source.stem;
      yield toRow({ id, prompt, goldLetter, output, model, runName, slices: {}, notes }, place);
    }
  }

  return {
    format: "simpletom-inference",
    dataset: datasetOf("SimpleToM", source.stem, TERMS.simpleTom),
    rows: readRows(),
    notices: notices.list,
  };
}

function textOf(reply: string | z.infer<typeof Reply>, place: Place): string {
  if (typeof reply === "string") return reply;
  const parts = reply.output?.flatMap(({ content }) => content ?? []) ?? reply.content;
  const text =
    parts?.map((part) => part.text ?? "").join("") ?? reply.choices?.[0]?.message.content;
  if (text !== undefined) return text;
  throw badFile(place, 'no text was found in "llm_output". Put the model\'s text there instead.');
}

function toRow(answered: Answered, place: Place): FileRow {
  const { id, prompt, output, model, runName } = answered;
  const item = readPrompt(prompt, answered.goldLetter, place);
  const row = itemRow(item, { ...answered.slices, ...simpleTomSlices(id) }, id);
  if (output === null) return row;
  const call = { ...callOf(output), messages: [{ role: "user", content: prompt }] };
  const metadata = { ...row.metadata, ...answered.notes };
  return { ...row, calls: [call], model, runName, metadata };
}

/** Instructions come before "Story:", and again after the options. */
function readPrompt(prompt: string, goldLetter: string, place: Place): Item {
  const lines = prompt.split("\n").map((line) => line.trim());
  const questionAt = lines.findLastIndex((line) => line.startsWith("Question:"));
  const storyAt = lines.findLastIndex((line, at) => at < questionAt && line.startsWith("Story:"));
  const optionsAt = lines.findIndex((line, at) => at > questionAt && OPTION_LINE.test(line));
  const section = (label: string, start: number, end: number): string =>
    lines.slice(start, end).join("\n").slice(label.length).trim();
  const story = section("Story:", storyAt, questionAt);
  const question = section("Question:", questionAt, optionsAt);
  if (storyAt < 0 || optionsAt < 0 || story === "" || question === "") {
    throw badFile(
      place,
      'the prompt needs "Story:", "Question:" and lettered options, each starting a line. Add what is missing.',
    );
  }
  const choices = lines.slice(optionsAt).flatMap((line) => OPTION_LINE.exec(line)?.[1] ?? []);
  return { story, question, choices, answer: optionAt(goldLetter, choices, place) };
}
