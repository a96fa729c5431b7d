import { isObject, parseJsonCell } from "../json/parse-json.ts";
import type { TableRecord } from "./table.ts";

const MAX_DEPTH_LISTED = 5;
const MAX_PATHS_LISTED = 200;
const POSITION = /^-?\d+$/;

/** The column in which a path such as `response.choices[0].text` starts. */
export function rootOf(names: string[], path: string): string | undefined {
  return names
    .filter((name) => path.startsWith(`${name}.`) || path.startsWith(`${name}[`))
    .sort((a, b) => b.length - a.length)[0];
}

/** The value of a column, or at a path into one. `undefined` if the record has none. */
export function valueAt(record: TableRecord, path: string): unknown {
  if (record.cells.has(path)) return record.cells.get(path);
  const root = rootOf([...record.cells.keys()], path);
  if (root === undefined) return undefined;
  return stepsOf(path, root).reduce(memberOf, structureOf(record, root));
}

/** Gives each path a column of its own, and takes its value out of the column that held it. */
export function liftPaths(record: TableRecord, paths: string[]): void {
  const { cells } = record;
  const names = [...cells.keys()];
  const lifted = paths
    .filter((path) => !cells.has(path))
    .map((path) => ({ path, root: rootOf(names, path), value: valueAt(record, path) }));
  for (const { path, root, value } of lifted) {
    if (root === undefined || value === undefined) continue;
    const rest = without(structureOf(record, root), stepsOf(path, root));
    if (rest === undefined) cells.delete(root);
    else cells.set(root, rest);
    cells.set(path, value);
  }
}

/** The paths to the values inside a record's cells. Of a list, those of its first and last object. */
export function nestedPaths(record: TableRecord): string[] {
  const paths: string[] = [];

  function walk(value: unknown, path: string, depth: number): void {
    for (const step of stepsInto(value)) {
      if (paths.length === MAX_PATHS_LISTED) return;
      const member = memberOf(value, step);
      const isLeaf = stepsInto(member).length === 0;
      if (isLeaf || depth === MAX_DEPTH_LISTED) paths.push(`${path}.${step}`);
      else walk(member, `${path}.${step}`, depth + 1);
    }
  }

  for (const name of record.cells.keys()) walk(structureOf(record, name), name, 1);
  return paths;
}

function stepsInto(value: unknown): string[] {
  if (isObject(value)) return Object.keys(value).filter((key) => !/^$|[.[\]]/.test(key));
  if (!Array.isArray(value) || !isObject(value[0])) return [];
  return value.length > 1 ? ["0", "-1"] : ["0"];
}

function stepsOf(path: string, root: string): string[] {
  return path
    .slice(root.length)
    .split(/[.[\]]/)
    .filter((step) => step !== "");
}

/** A table of text has its objects written as JSON. */
function structureOf({ cells, place }: TableRecord, name: string): unknown {
  const cell = cells.get(name);
  const mayBeJson = typeof cell === "string" && /^[[{]/.test(cell);
  return mayBeJson ? parseJsonCell(cell, place) : cell;
}

function memberOf(value: unknown, step: string): unknown {
  if (Array.isArray(value)) return POSITION.test(step) ? value.at(Number(step)) : undefined;
  return isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

/** `undefined` if nothing is left. A list keeps its length, so that other paths into it still hold. */
function without(value: unknown, [step, ...deeper]: string[]): unknown {
  if (step === undefined) return undefined;
  const member = memberOf(value, step);
  if (member === undefined) return value;
  const rest = without(member, deeper);
  if (Array.isArray(value)) {
    const list = value.with(Number(step), rest ?? null);
    return list.every((one) => one === null) ? undefined : list;
  }
  const entries = Object.entries({ ...(value as object), [step]: rest });
  const kept = entries.filter(([, inner]) => inner !== undefined);
  return kept.length === 0 ? undefined : Object.fromEntries(kept);
}
