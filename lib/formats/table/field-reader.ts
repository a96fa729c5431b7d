import { type Call, callOf, type Message } from "#lib/schema/call.ts";
import type { Item, Metadata } from "#lib/schema/item.ts";
import { LABEL_TITLES } from "#lib/schema/label.ts";
import { isBlank } from "../containers/text.ts";
import { badFile, mapRemedy, quote } from "../faults.ts";
import { isObject } from "../json/parse-json.ts";
import type { Reading } from "../logs/records.ts";
import type { Notices } from "../notices.ts";
import { itemOfPrompt } from "../prompts/item-of-prompt.ts";
import { messagesIn, type Reply, replyIn } from "./chat-cells.ts";
import { parseChoices } from "./choices.ts";
import { type Columns, columnKey, type Field } from "./columns.ts";
import { metadataOf } from "./metadata.ts";
import { nestedPaths } from "./nested-cells.ts";
import type { TableRecord } from "./table.ts";

const ANNOTATORS_LABELS = new Set(Object.entries(LABEL_TITLES).flat().map(columnKey));

export class FieldReader {
  /** The columns, less those whose cell turned out to be of no use as its field. */
  private readonly used: Columns;
  private readonly reading: Reading;

  constructor(
    private readonly record: TableRecord,
    private readonly columns: Columns,
    private readonly notices: Notices,
  ) {
    this.used = { ...columns };
    this.reading = { place: record.place, notices };
  }

  /** The story and the question. Whichever has no column is taken from the prompt. */
  item(): Pick<Item, "story" | "question" | "choices"> {
    const { columns, record, notices } = this;
    if ((columns.story && columns.question) || !columns.prompt) {
      return { story: this.required("story"), question: this.required("question"), choices: null };
    }
    const parts = itemOfPrompt(
      messagesIn(this.value("prompt"), this.reading) ?? this.required("prompt"),
    );
    if (isBlank(parts.story)) throw this.empty("prompt");
    if (columns.question) return { ...parts, question: this.required("question") };
    if (columns.story) {
      return { ...parts, story: this.required("story"), question: parts.question || parts.story };
    }
    if (parts.question === "") {
      notices.count(
        record.place,
        "A prompt with no question to take out was kept whole as the story",
      );
    } else notices.add("The story and the question were taken out of the prompt.");
    return parts;
  }

  /** Text that must be there, exactly as written. A list of sentences becomes one to a line. */
  required(field: Field): string {
    const text = this.text(field, joinLines(this.value(field)));
    if (text === null || isBlank(text)) throw this.empty(field);
    return text;
  }

  /** A short value, without spaces around it. */
  name(field: Field): string | null {
    const value = this.value(field);
    const single = Array.isArray(value) && value.length <= 1 ? (value[0] ?? null) : value;
    return this.text(field, single)?.trim() || null;
  }

  /** Data sets often call the gold answer a label, but so do we call an annotator's judgement. */
  goldLabel(): string | null {
    const value = this.value("label");
    const label = typeof value === "object" ? "" : String(value).trim();
    if (label === "" || label.split(";").every((part) => ANNOTATORS_LABELS.has(columnKey(part)))) {
      this.used.label = undefined;
      return null;
    }
    this.notices.add('Column "label" was read as "answer".');
    return label;
  }

  choices(): string[] | null {
    const { options } = this.columns;
    const value =
      options?.map((name) => this.record.cells.get(name) ?? null) ?? this.value("choices");
    if (isAbsent(value)) return null;
    const choices = parseChoices(value);
    if (choices === null) {
      this.used.choices = undefined;
      this.used.options = undefined;
      this.notices.count(
        this.record.place,
        'Choices that could not be split into options were kept as metadata. Write them as ["box", "basket"]',
      );
    }
    return choices;
  }

  calls(): Call[] {
    const reply = this.reply();
    const output = this.withReasoning(reply ? reply.text : this.output());
    const prompt = this.value("prompt");
    const messages = output === null ? null : messagesOf(prompt, this.reading);
    if (messages === null && !isAbsent(prompt)) this.used.prompt = undefined;
    if (output === null) return [];
    return [{ ...callOf(output), messages: messages?.length ? messages : (reply?.earlier ?? []) }];
  }

  metadata(): Metadata {
    const { options, ...fields } = this.used;
    if (!options) return metadataOf(this.record, fields);
    const cells = new Map([...this.record.cells].filter(([name]) => !options.includes(name)));
    return metadataOf({ ...this.record, cells }, fields);
  }

  /** Servers return the thinking apart from the reply. Where the output has it, it is a copy. */
  private withReasoning(output: string | null): string | null {
    const reasoning = joinLines(this.value("reasoning"));
    const isText = typeof reasoning === "string" && !isBlank(reasoning);
    if (output === null || !isText || output.includes(reasoning.trim())) {
      this.used.reasoning = undefined;
      return output;
    }
    this.notices.count(
      this.record.place,
      "The reasoning was put before the output, in <think> tags",
    );
    return `<think>${reasoning}</think>${output}`;
  }

  private reply(): Reply | null {
    const reply = replyIn(this.value("output"), this.reading);
    if (reply) {
      this.notices.count(
        this.record.place,
        "Of an output that is a chat message, the text was read",
      );
    }
    return reply;
  }

  private output(): string | null {
    const cell = this.value("output");
    const value = Array.isArray(cell) && cell.length <= 1 ? (cell[0] ?? null) : cell;
    if (isObject(value)) {
      this.notices.count(this.record.place, "An output that is an object was read as its JSON");
      return JSON.stringify(value);
    }
    const output = this.text("output", value);
    if (output === "") {
      this.notices.count(this.record.place, "An empty output counts as a trace with no answer");
    }
    return output;
  }

  private empty(field: Field): Error {
    return badFile(this.record.place, `the ${field} is empty. Fill it in, or remove the row.`);
  }

  private value(field: Field): unknown {
    const column = this.columns[field];
    return column === undefined ? null : (this.record.cells.get(column) ?? null);
  }

  private text(field: Field, value: unknown): string | null {
    if (value === null) return null;
    if (typeof value !== "object") return String(value);
    const [kind, step] = Array.isArray(value) ? ["a list", "0"] : ["an object", "KEY"];
    throw badFile(
      this.record.place,
      `${quote(this.columns[field] ?? field)} holds ${kind}. Give one text in each row, or reach into it with --map ${field}=COLUMN.${step}, or keep it as metadata with --map ${field}=.`,
      mapRemedy([...this.record.cells.keys(), ...nestedPaths(this.record)]),
    );
  }
}

function joinLines(value: unknown): unknown {
  const isLines = Array.isArray(value) && value.every((line) => typeof line === "string");
  return isLines ? value.join("\n") : value;
}

function isAbsent(value: unknown): boolean {
  if (typeof value === "string") return isBlank(value) || value === "[]";
  return (
    value === null || (Array.isArray(value) && value.every((one) => one === null || one === ""))
  );
}

function messagesOf(prompt: unknown, reading: Reading): Message[] | null {
  if (isAbsent(prompt)) return [];
  if (typeof prompt === "string") return [{ role: "user", content: prompt }];
  return messagesIn(prompt, reading);
}
