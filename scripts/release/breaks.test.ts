import { describe, expect, test } from "vitest";
import { apiBreaks } from "./api-breaks.ts";
import { commandBreaks } from "./command-breaks.ts";
import { currentSurface } from "./surface.ts";

const { "openapi.json": API, "help.json": HELP } = currentSurface();

/** What is found once a change has been made to a copy. Changes are given as deep assignments. */
function breaksAfter(find, original, path: string, value: unknown): string {
  const changed = JSON.parse(JSON.stringify(original));
  const keys = path.split(" ");
  const last = keys.pop();
  const holder = keys.reduce((inner, key) => inner[key], changed);
  if (value === undefined) delete holder[last];
  else holder[last] = typeof value === "function" ? value(holder[last]) : value;
  return [...find(original, changed)].join("\n");
}

const plus = (item: unknown) => (list: unknown[]) => [...list, item];
const lessOne = (list: unknown[]) => list.slice(1);

describe("of the API", () => {
  const RUN = "components schemas Run";
  const REQUEST = "components schemas RunRequest";

  test.for([
    ["paths /runs get", undefined, "GET /runs is gone"],
    ["paths /runs get operationId", "runs", "another operationId"],
    ["paths /runs get x-access", "owner", "other roles"],
    ["components schemas Job properties kind enum", undefined, "kind may be any text"],
    [`${RUN} properties createdAt format`, undefined, "createdAt has another format"],
    [`${REQUEST} additionalProperties`, false, "refuses unknown fields"],
    ["paths /runs get parameters", lessOne, "request.limit is gone"],
    ["paths /runs get parameters 1 required", true, "request.cursor is now required"],
    ["paths /runs get responses 200", undefined, "reply.200 is gone"],
    [`${RUN} properties name`, undefined, "items[].name is gone"],
    [`${RUN} properties name type`, ["string", "null"], "name may be null"],
    [`${RUN} properties name type`, "number", "name may be number"],
    [`${RUN} required`, lessOne, "id may be missing"],
    ["components schemas Job properties kind enum", lessOne, "job.kind has lost"],
    ["components schemas ChunkResult anyOf", lessOne, "PUT /chunks/{id}"],
    [`${REQUEST} properties limit`, undefined, "limit is gone"],
    [`${REQUEST} required`, plus("limit"), "limit is now required"],
    [`${REQUEST} properties samples maximum`, 2, "samples has a lower maximum"],
    [`${REQUEST} properties samples default`, 2, "samples has another default"],
    [`${REQUEST} properties model pattern`, "^a", "model has another pattern"],
    [`${REQUEST} properties device enum`, lessOne, "device has lost"],
    [`${REQUEST} properties temperature type`, "integer", "no longer takes number"],
  ])("changing %s is a break", ([path, value, words]) => {
    expect(breaksAfter(apiBreaks, API, path, value)).toContain(words);
  });

  test.for([
    ["paths /runs get description", "Other words."],
    ["paths /new", API.paths["/runs"]],
    [`${RUN} properties colour`, { type: "string" }],
    [`${RUN} properties model type`, "string"],
    ["components schemas Job properties kind enum", plus("dream")],
    [`${REQUEST} properties colour`, { type: "string" }],
    [`${REQUEST} required`, lessOne],
    [`${REQUEST} properties samples maximum`, 1e9],
    [`${REQUEST} properties samples type`, "number"],
  ])("changing %s in a way that programs can ignore is no break", ([path, value]) => {
    expect(breaksAfter(apiBreaks, API, path, value)).toBe("");
  });
});

describe("of the command line", () => {
  test.for([
    ["backup", undefined, "backup is gone"],
    ["tomscope options --data", undefined, "tomscope --data is gone"],
    ["run options --limit isRequired", true, "run --limit is now required"],
    ["run options --colour", { isRequired: true }, "run --colour is now required"],
    ["run options --json takesValue", true, "between switch and value"],
    ["serve options --port default", 8080, "another default"],
    ["train options --steps default", "5", "another default"],
    ["serve options --port variable", undefined, "ignores PORT"],
    ["export options --format choices", lessOne, "fewer choices"],
    ["import arguments 0 isVariadic", false, "one value only"],
    ["report arguments", lessOne, "report, argument 1, is gone"],
    ["generate arguments", plus({ isRequired: true }), "argument 1, is now required"],
  ])("changing %s is a break", ([path, value, words]) => {
    expect(breaksAfter(commandBreaks, HELP, path, value)).toContain(words);
  });

  test.for([
    ["run options --limit description", "Other words."],
    ["run options --colour", { isRequired: false }],
    ["export options --format choices", plus("parquet")],
  ])("changing %s in a way that scripts can ignore is no break", ([path, value]) => {
    expect(breaksAfter(commandBreaks, HELP, path, value)).toBe("");
  });
});
