import { parse } from "csv-parse/sync";
import type { App } from "#lib/testing/app.ts";

/** Deeper than this, names depend on what the checker found. */
const DEPTH = 3;

function pathsIn(value: unknown, depth: number): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, depth));
  if (depth === 0 || typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) => [
    name,
    ...pathsIn(inner, depth - 1).map((path) => `${name}.${path}`),
  ]);
}

/** The fields of the JSON Lines that a command prints, or its CSV's columns with their places. */
export async function printedFields(app: App, commandLine: string): Promise<string[]> {
  const args = commandLine.split(" ");
  if (!args.includes("csv")) return [...new Set(pathsIn(await app.records(...args), DEPTH))];
  const [header = []] = parse(await app.output(...args), { bom: true, to: 1 });
  return header.map((name, place) => `${place + 1}: ${name}`);
}
