// Clauses about telling, lying, hearing and trusting.
import { type Atom, hasRole, type Place, type Who } from "../logic.ts";
import { isMoveNext, readMove } from "./moves.ts";
import { affirm, type Clause, clauseOf, type Reader } from "./reader.ts";
import type { Sign } from "./terms.ts";

interface Message {
  place: Place | null;
  isLie: boolean | null;
}

/** "That it is in the jar", "false information about its place", "about the move". */
function readMessage(reader: Reader): Message {
  if (reader.after(0, "new", "real", "wrong") === "belief") return { place: null, isLie: null };
  const words = reader.takeAll("new", "real", "wrong", "news", "lie", "last", "contrary");
  // "A false report"
  if (words.length > 0) reader.take("tell");
  let isLie: boolean | null = words.includes("wrong") || words.includes("lie") ? true : null;
  if (words.includes("real")) isLie = false;
  // "Hears about it"
  if (
    reader.hasMove &&
    reader.isAt(0, "thing") &&
    reader.after(0, "thing", "be", "real") !== "at"
  ) {
    reader.take("thing");
    return { place: null, isLie };
  }
  if (isMoveNext(reader) && reader.term()?.person !== "same") {
    readMove(reader, null);
    return { place: null, isLie: reader.term(-1)?.text === "anything" ? null : false };
  }
  if (reader.isAt(0, "thing") && reader.after(0, "thing", "be", "real") === "at")
    reader.takeAll("thing", "be", "real");
  const place = reader.takePlace() ?? null;
  if (place === null && !reader.isAt(1, "be")) reader.take("thing");
  if (hasRole(place, "real", "wrong")) return { place: null, isLie: hasRole(place, "wrong") };
  return { place: hasRole(place, "old", "new") ? null : place, isLie };
}

function takeSource(reader: Reader, hearer: Who): Who | null {
  if (!reader.isAt(0, "by", "from") || !reader.isAt(1, "person")) return null;
  reader.position++;
  return reader.takePerson([hearer]);
}

function told(reader: Reader, who: Who, by: Who | null, message: Message, negated: boolean): Atom {
  if (who === by) reader.fail();
  reader.hasMessage ||= !negated;
  reader.scope.cast("hearer", who);
  if (by !== null) reader.scope.cast("speaker", by);
  return affirm({ kind: "told", who, by, ...message }, negated);
}

/** The subject is the one who is told. */
export function readHearing(
  reader: Reader,
  who: Who,
  isLie: boolean | null,
  negated: boolean,
): Clause {
  const speaks =
    reader.isAt(0, "person") && (reader.isAt(1, "tell", "news", "lie") || !reader.term(1));
  const first = speaks ? reader.takePerson([who]) : takeSource(reader, who);
  if (speaks) reader.take("tell");
  const message = readMessage(reader);
  const by = first ?? takeSource(reader, who);
  // "By someone they trust"
  const isTrusted = reader.isAt(0, "person") && reader.isAt(1, "trust") && by !== null;
  if (isTrusted) reader.position += 2;
  const heard = told(reader, who, by, { ...message, isLie: isLie ?? message.isLie }, negated);
  return clauseOf(isTrusted ? [heard, affirm({ kind: "trusts", who })] : [heard]);
}

/** The subject is the speaker, or `null` for "nobody". */
export function readTelling(
  reader: Reader,
  by: Who | null,
  isLie: boolean | null,
  negated: boolean,
): Clause {
  const named = reader.takePerson(by === null ? [] : [by]);
  const message = readMessage(reader);
  const isAddressed =
    reader.isAt(0, "person") &&
    reader.after(1) !== "be" &&
    !reader.isAt(1, "believe", "look", "know");
  const hearer = named ?? (isAddressed ? reader.takePerson(by === null ? [] : [by]) : null);
  if (hearer !== null) reader.scope.turnTo([hearer], false);
  const who =
    hearer ?? (by === null ? (reader.scope.topic()[0] as Who) : reader.scope.cast("hearer"));
  return clauseOf([told(reader, who, by, { ...message, isLie: isLie ?? message.isLie }, negated)]);
}

/** Steps over whom or what is trusted. What it says of the message is taken for granted. */
export function readTrust(reader: Reader, who: Who, negated: boolean): Clause {
  if (reader.isAt(0, "person") && reader.isAt(1, "eyes")) reader.take("person");
  if (reader.take("eyes")) {
    return clauseOf([
      affirm({ kind: "believes", who, minds: [], place: { role: "seen" } }, negated),
    ]);
  }
  const isQuoted = reader.take("what") !== undefined;
  const isPronoun = reader.term()?.person === "same";
  const by = isPronoun ? null : reader.takePerson([who]);
  if (isPronoun) reader.take("person");
  reader.takeAll("be", "tell", "hear");
  if (isQuoted && reader.term()?.person === "same") reader.take("person");
  const message = readMessage(reader);
  if (message.place && !("variable" in message.place) && by === null && !reader.hasMessage) {
    return clauseOf([affirm({ kind: "believes", who, minds: [], place: message.place }, negated)]);
  }
  // "Adopts it as their belief"
  if (reader.isAt(0, "when") && reader.after(1, "person", "new") === "belief")
    reader.takeAll("when", "person", "new", "belief");
  // "When she says that it is in the jar"
  if (reader.isAt(0, "when", "if") && reader.isAt(1, "person") && reader.isAt(2, "tell")) {
    reader.position += 3;
    if (reader.term()?.person === "same") reader.take("person");
    Object.assign(message, readMessage(reader));
  }
  const given = reader.hasMessage ? [] : [told(reader, who, by, message, false)];
  return clauseOf([affirm({ kind: "trusts", who }, negated)], given);
}

const OF_A_CONTRADICTION: Sign[] = ["what", "person", "be", "tell", "hear", "news", "thing", "new"];

export function isContradictionNext(reader: Reader): boolean {
  return reader.after(0, ...OF_A_CONTRADICTION) === "contradict";
}

/** "What they are told contradicts what they saw", whoever's words and eyes it names. */
export function readContradiction(reader: Reader): Clause {
  const [who = ""] = reader.scope.topic();
  reader.takeAll(...OF_A_CONTRADICTION, "contradict");
  if (!reader.take("see", "eyes")) reader.fail();
  reader.take("thing");
  const heard = reader.hasMessage
    ? []
    : [told(reader, who, null, { place: null, isLie: null }, false)];
  return clauseOf([affirm({ kind: "knowsBetter", who })], heard);
}
