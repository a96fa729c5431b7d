import { z } from "zod";
import { type Call, callOf, Message } from "#lib/schema/call.ts";
import { parseChoices } from "./choices.ts";
import type { Columns, Field } from "./columns.ts";
import { badFile, quote } from "./faults.ts";
import type { FileRow } from "./format.ts";
import { itemMetadataOf, metadataOf } from "./metadata.ts";
import type { Notices } from "./notices.ts";
import { isObject } from "./parse-json.ts";
import type { TableRecord } from "./table.ts";
import { isBlank } from "./text.ts";

const Messages = z.array(Message);

/** Reads a record's fields from the given columns. What cannot be used as a field stays metadata. */
export function readRow(
  record: TableRecord,
  columns: Columns,
  fileStem: string,
  notices: Notices,
): FileRow {
  const cells = new FieldReader(record, columns, notices);
  const story = cells.required("story");
  const question = cells.required("question");
  const answer = cells.name("answer");
  const choices = cells.choices();
  const calls = cells.calls();
  const model = cells.name("model");
  const strategy = cells.name("strategy");
  const run = cells.name("run") ?? defaultRunName(model ?? fileStem, strategy);
  if (answer !== null && choices && looksLikePosition(answer, choices)) {
    notices.count(
      record.place,
      "The answer is a number that is not among the choices. If it is a position, give the option's text or letter instead, since it could count from 0 or 1",
    );
  }
  const metadata = metadataOf(record, cells.used);
  return {
    story,
    question,
    answer,
    choices,
    calls,
    model,
    strategy,
    sourceId: cells.name("id"),
    metadata,
    runName: calls.length > 0 ? run : null,
    itemMetadata: itemMetadataOf(metadata),
  };
}

export function defaultRunName(model: string, strategy: string | null): string {
  return strategy === null ? model : `${model} · ${strategy}`;
}

function looksLikePosition(answer: string, choices: string[]): boolean {
  return /^\d{1,2}$/.test(answer) && !choices.includes(answer);
}

class FieldReader {
  /** The columns, less those whose cell turned out to be of no use as its field. */
  readonly used: Columns;

  constructor(
    private readonly record: TableRecord,
    private readonly columns: Columns,
    private readonly notices: Notices,
  ) {
    this.used = { ...columns };
  }

  /** Text that must be there, exactly as written. A list of sentences becomes one to a line. */
  required(field: Field): string {
    const value = this.value(field);
    const isLines = Array.isArray(value) && value.every((line) => typeof line === "string");
    const text = isLines ? value.join("\n") : this.text(field, value);
    if (text === null || isBlank(text)) {
      throw badFile(this.record.place, `the ${field} is empty. Fill it in, or remove the row.`);
    }
    return text;
  }

  /** A short value, without spaces around it. */
  name(field: Field): string | null {
    const value = this.value(field);
    const single = Array.isArray(value) && value.length <= 1 ? (value[0] ?? null) : value;
    return this.text(field, single)?.trim() || null;
  }

  choices(): string[] | null {
    const value = this.value("choices");
    if (isAbsent(value)) return null;
    const choices = parseChoices(value);
    if (choices === null) {
      this.used.choices = undefined;
      this.notices.count(
        this.record.place,
        'Choices that could not be split into options were kept as metadata. Write them as ["box", "basket"]',
      );
    }
    return choices;
  }

  calls(): Call[] {
    const output = this.output();
    const prompt = this.value("prompt");
    const messages = output === null ? null : messagesOf(prompt);
    if (messages === null && !isAbsent(prompt)) this.used.prompt = undefined;
    return output === null ? [] : [{ ...callOf(output), messages: messages ?? [] }];
  }

  private output(): string | null {
    const value = this.value("output");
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

  private value(field: Field): unknown {
    const column = this.columns[field];
    return column === undefined ? null : (this.record.cells.get(column) ?? null);
  }

  private text(field: Field, value: unknown): string | null {
    if (value === null) return null;
    if (typeof value !== "object") return String(value);
    const kind = Array.isArray(value) ? "a list" : "an object";
    throw badFile(
      this.record.place,
      `${quote(this.columns[field] ?? field)} holds ${kind}. Give one text in each row, or rename the column to keep it as metadata.`,
    );
  }
}

function isAbsent(value: unknown): boolean {
  if (typeof value === "string") return isBlank(value) || value === "[]";
  return value === null || (Array.isArray(value) && value.length === 0);
}

function messagesOf(prompt: unknown): Message[] | null {
  if (isAbsent(prompt)) return [];
  if (typeof prompt === "string") return [{ role: "user", content: prompt }];
  return Messages.safeParse(prompt).data ?? null;
}
