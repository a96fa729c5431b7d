// Not a library's work, because those that run in Node read only OpenAPI 3.0, or take a request's
// field that is gone for harmless, when the server would now silently ignore it.

const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"] as const;
const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"] as const;
type Bound = (typeof UPPER_BOUNDS | typeof LOWER_BOUNDS)[number];

/** The part of JSON Schema that the API's document uses. */
export interface Schema extends Partial<Record<Bound, number>> {
  $ref?: string;
  type?: string | string[];
  enum?: unknown[];
  pattern?: string;
  format?: string;
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  additionalProperties?: Schema | boolean;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export interface Comparing {
  /** A request may come to allow more. A reply may gain fields, and values in its lists of names. */
  direction: "request" | "reply";
  /** The schemas that each document names. */
  released: Record<string, Schema>;
  current: Record<string, Schema>;
}

const typesOf = ({ type = [] }: Schema): string[] => [type].flat();

/** The plain schemas of which a value must meet one, each of a single type. */
function alternativesOf(schema: Schema, named: Record<string, Schema>): Schema[] {
  const { $ref, allOf, anyOf, oneOf, ...own } = schema;
  const choices = $ref ? [named[$ref.split("/").at(-1) ?? ""] ?? {}] : (anyOf ?? oneOf);
  if (choices) return choices.flatMap((one) => alternativesOf({ ...own, ...one }, named));
  if (allOf) return [joined(allOf.flatMap((part) => alternativesOf(part, named)))];
  return own.type ? typesOf(own).map((type) => ({ ...own, type })) : [own];
}

function joined(parts: Schema[]): Schema {
  return {
    ...Object.assign({}, ...parts),
    properties: Object.assign({}, ...parts.map(({ properties }) => properties)),
    required: parts.flatMap(({ required = [] }) => required),
  };
}

function fitsType(given: Schema, taken: Schema): boolean {
  if (taken.type === undefined || given.type === taken.type) return true;
  return given.type === "integer" && taken.type === "number";
}

function* narrowings(was: Schema, now: Schema): Generator<string> {
  for (const bound of UPPER_BOUNDS) {
    if ((now[bound] ?? Infinity) < (was[bound] ?? Infinity)) yield `has a lower ${bound}`;
  }
  for (const bound of LOWER_BOUNDS) {
    if ((now[bound] ?? -Infinity) > (was[bound] ?? -Infinity)) yield `has a higher ${bound}`;
  }
  for (const rule of ["pattern", "format"] as const) {
    if (now[rule] && now[rule] !== was[rule]) yield `has another ${rule}`;
  }
  if (now.enum && !was.enum) yield "now allows only some values";
  if (now.additionalProperties === false && was.additionalProperties !== false) {
    yield "now refuses unknown fields";
  }
  const keepsDefault = JSON.stringify(was.default) === JSON.stringify(now.default);
  if (was.default !== undefined && !keepsDefault) yield "has another default";
}

function* widenings(was: Schema, now: Schema): Generator<string> {
  if (was.enum && !now.enum) yield "may be any text";
  if (was.format && now.format !== was.format) yield "has another format";
}

function* fieldBreaks(at: string, was: Schema, now: Schema, how: Comparing): Generator<string> {
  for (const [name, field] of Object.entries(was.properties ?? {})) {
    const kept = now.properties?.[name];
    if (kept) yield* schemaBreaks(`${at}.${name}`, field, kept, how);
    else yield `${at}.${name} is gone`;
  }
  const isRequest = how.direction === "request";
  const [given, taken] = isRequest ? [was, now] : [now, was];
  for (const name of taken.required ?? []) {
    if (given.required?.includes(name)) continue;
    yield `${at}.${name} ${isRequest ? "is now required" : "may be missing"}`;
  }
}

function* plainBreaks(at: string, was: Schema, now: Schema, how: Comparing): Generator<string> {
  if (was.type === "null") return;
  const faults = how.direction === "request" ? narrowings(was, now) : widenings(was, now);
  for (const fault of faults) yield `${at} ${fault}`;
  for (const value of was.enum ?? []) {
    if (value !== null && now.enum && !now.enum.includes(value)) yield `${at} has lost "${value}"`;
  }
  yield* fieldBreaks(at, was, now, how);
  for (const inner of ["items", "additionalProperties"] as const) {
    const [before, after] = [was[inner], now[inner] ?? {}];
    if (typeof before !== "object" || typeof after !== "object") continue;
    yield* schemaBreaks(`${at}[]`, before, after, how);
  }
}

/** The ways in which a program written for one schema would fail on another. */
export function* schemaBreaks(
  at: string,
  was: Schema,
  now: Schema,
  how: Comparing,
): Generator<string> {
  const [before, after] = [alternativesOf(was, how.released), alternativesOf(now, how.current)];
  const isRequest = how.direction === "request";
  const fits = (old: Schema, next: Schema): boolean =>
    isRequest ? fitsType(old, next) : fitsType(next, old);

  for (const old of before) {
    const heirs = after.filter((next) => fits(old, next));
    // A reply that is no longer ever null breaks nothing.
    if (heirs.length === 0 && isRequest) yield `${at} no longer takes ${old.type ?? "anything"}`;
    const outcomes = heirs.map((heir) => [...plainBreaks(at, old, heir, how)]);
    yield* outcomes.toSorted((a, b) => a.length - b.length)[0] ?? [];
  }
  if (isRequest) return;
  for (const next of after) {
    if (!before.some((old) => fits(old, next))) yield `${at} may be ${next.type ?? "anything"}`;
  }
}
