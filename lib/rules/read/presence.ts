// Clauses about being there for a move.

import { isMoveNext, readMove } from "./moves.ts";
import { affirm, type Clause, clauseOf, type Head, type Reader } from "./reader.ts";

export function readPresence(reader: Reader, { who, minds, negated }: Head): Clause {
  reader.takeAll("room", "present", "from");
  // "In the same room as the object"
  if (reader.isAt(0, "when") && reader.isAt(1, "thing") && reader.after(2, "be") !== "move")
    reader.position += 2;
  // "There to see the move"
  if (reader.isAt(0, "see") && reader.term(-1)?.text === "there") reader.take("see");
  const isFor = reader.isAt(0, "last", "final", "move", "event", "change", "first", "second");
  // "Present for it"
  if (reader.hasMove && reader.term()?.text === "it" && !reader.isAt(1, "be", "move"))
    reader.position++;
  const given = isFor && isMoveNext(reader) ? [readMove(reader, null)] : [];
  return clauseOf([affirm({ kind: "present", who, minds }, negated)], given);
}
