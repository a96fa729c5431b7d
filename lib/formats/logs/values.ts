import type { Metadata } from "#lib/schema/item.ts";
import { isBlank } from "../containers/text.ts";
import { isObject } from "../json/parse-json.ts";

/** An object in another program's log, any part of which may be missing or of another type. */
export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return isObject(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function isScalar(value: unknown): value is string | number | boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

/** A short value without spaces around it, or `null` if it is blank or has parts. */
export function nameOf(value: unknown): string | null {
  return isScalar(value) && !isBlank(String(value)) ? String(value).trim() : null;
}

export function without(fields: Fields, names: (string | undefined)[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
}

/** `{ a: { b: 1 } }` as `{ "a.b": 1 }`, since only plain values can be filtered on. */
export function flatten(fields: Fields): Metadata {
  return Object.fromEntries(flatEntries(fields, ""));
}

function flatEntries(fields: Fields, prefix: string): [string, unknown][] {
  return Object.entries(fields).flatMap(([name, value]): [string, unknown][] => {
    if (isObject(value)) return flatEntries(value, `${prefix}${name}.`);
    return value === null || value === undefined ? [] : [[prefix + name, value]];
  });
}

/** Token counts under one set of names, whichever API counted them. */
export function tokenCounts(value: unknown): Fields {
  const usage = fieldsOf(value);
  const details = fieldsOf(usage.completion_tokens_details ?? usage.output_tokens_details);
  return {
    input_tokens: usage.input_tokens ?? usage.prompt_tokens,
    output_tokens: usage.output_tokens ?? usage.completion_tokens,
    reasoning_tokens: usage.reasoning_tokens ?? details.reasoning_tokens,
  };
}

export function errorText(error: unknown): string | null {
  if (!isObject(error)) return error ? nameOf(error) : null;
  const text = nameOf(error.message) ?? nameOf(error.code) ?? errorText(error.error);
  return text ?? (Object.values(error).some(Boolean) ? JSON.stringify(error) : null);
}
