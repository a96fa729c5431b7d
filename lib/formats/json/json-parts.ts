import { readText } from "../containers/text.ts";
import type { Place } from "../faults.ts";
import { type JsonChooser, type JsonPart, JsonScanner } from "./json-scanner.ts";

/**
 * Streams chosen values out of JSON of any size. Only a value that is taken must fit the limit on
 * a record, and `choose` is asked only once all earlier parts have been handed over.
 *
 * The records of `{"data": [...], "version": 2}`, and its other members:
 * `(path) => (path.length === 0 || (path.length === 1 && path[0] === "data") ? "enter" : "take")`
 */
export async function* readJsonParts(
  place: Place,
  choose: JsonChooser,
  chunks: AsyncIterable<string> | Iterable<string> = readText(place.file),
): AsyncGenerator<JsonPart> {
  const scanner = new JsonScanner(place, choose);
  for await (const chunk of chunks) yield* scanner.scan(chunk);
  yield* scanner.finish();
}
