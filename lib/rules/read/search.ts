// Clauses about looking for the thing, and finding it.

import type { Place } from "../logic.ts";
import { OF_A_BELIEF } from "./beliefs.ts";
import { affirm, type Clause, clauseOf, type Head, type Reader } from "./reader.ts";
import { THERE } from "./terms.ts";

export function readSearch(
  reader: Reader,
  { who, minds, negated }: Head,
  succeeds: boolean,
): Clause {
  reader.takeAll("look", "first", "be");
  const looks = (place: Place): Clause =>
    clauseOf([affirm({ kind: "looks", who, minds, place }, negated)]);
  if (reader.after(0, "person", ...OF_A_BELIEF) === "belief") {
    reader.takeAll("person", ...OF_A_BELIEF, "belief");
    return looks({ role: "believed" });
  }
  // "Her marble"
  if (reader.term()?.person === "same" && reader.isAt(1, "thing")) reader.take("person");
  const place = reader.takePlace();
  reader.takeAll("first", "find");
  if (reader.term()?.person === "same" && reader.isAt(1, "thing") && !reader.term(2))
    reader.position++;
  if (!reader.isAt(1, "be", "move")) reader.take("thing");
  if (succeeds && place && !negated && minds.length === 0) {
    if (!reader.isDone) return clauseOf([affirm({ kind: "sights", who, place, isLast: false })]);
    return clauseOf([...looks(place).atoms, affirm({ kind: "is", place, atFirst: false })]);
  }
  if (place) return looks(place);
  if (place === null || succeeds) return looks({ role: "real" });
  // Looking for a thing, nowhere in particular, sets the scene and claims nothing.
  if (!negated) return reader.isDone && reader.lastPlace ? looks(reader.lastPlace) : clauseOf([]);
  return reader.isDone ? looks(THERE) : reader.fail();
}
