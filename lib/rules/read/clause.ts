// One clause of a rule: a subject, the words before its verb, the verb, and what that verb takes.

import { ANY_MOVE, type Atom, hasRole, type Who } from "../logic.ts";
import { believes, OF_A_BELIEF, readBeliefNoun, readContent, readRevision } from "./beliefs.ts";
import { isMoveNext, readAboutThing, readMove } from "./moves.ts";
import { readPresence } from "./presence.ts";
import { affirm, type Clause, clauseOf, type Head, type Reader } from "./reader.ts";
import { readSearch } from "./search.ts";
import { readHearing, readTelling, readTrust } from "./speech.ts";
import { type Sign, THERE } from "./terms.ts";

const BEFORE_VERB: Sign[] = [
  "be",
  "not",
  "still",
  "secretly",
  "truthfully",
  "falsely",
  "last",
  "first",
  "real",
  "old",
  "original",
];
const DENYING: Sign[] = ["miss", "unaware", "distrust", "absent"];
const DEEPEST = 6;

export function readClause(reader: Reader, minds: Who[] = [], isDenied = false): Clause {
  if (minds.length > DEEPEST) reader.fail();
  if (reader.isAt(0, "thing", "nothing") || (!reader.isAt(0, "person") && isMoveNext(reader))) {
    const clause = readAboutThing(reader);
    return clauseOf(clause.atoms.map((atom) => ({ ...atom, negated: atom.negated !== isDenied })));
  }
  const isNobody = reader.term()?.person === "nobody";
  const isBystander = reader.term()?.person === "another";
  const subjects = readSubjects(reader, minds);
  const words = reader.takeAll(...BEFORE_VERB);
  if (reader.isAt(0, "stay") && reader.isAt(1, "unaware", "absent", "present", "believe", "know"))
    reader.take("stay");
  const denials =
    words.filter((word) => word === "not").length + Number(isNobody) + Number(isDenied);
  const isDoer = reader.isAt(0, "move", "tell", "lie") && !words.includes("be");
  if (minds.length === 0 && !isNobody && !isBystander) reader.scope.turnTo(subjects, isDoer);
  if (isNobody && isDoer) {
    if (reader.isAt(0, "move")) return clauseOf([{ ...readMove(reader, null), negated: true }]);
    return readTelling(reader, null, reader.take("tell", "lie")?.symbol === "lie" || null, true);
  }
  const start = reader.position;
  const clauses = subjects.map((who) => {
    reader.position = start;
    return readPredicate(reader, { who, minds, negated: denials % 2 === 1, words });
  });
  return clauseOf(
    clauses.flatMap(({ atoms }) => atoms),
    clauses.flatMap(({ given }) => given),
  );
}

function readSubjects(reader: Reader, minds: Who[]): Who[] {
  const first = reader.take("person");
  if (!first) return reader.scope.topic();
  const subjects = reader.scope.resolve(first, minds.slice(-1));
  if (reader.isAt(0, "and") && reader.isAt(1, "person")) {
    reader.take("and");
    return [...subjects, reader.takePerson() as Who];
  }
  // "Each believes that the other knows" is as true of either.
  return /^each/i.test(first.text) ? subjects.slice(0, 1) : subjects;
}

function readPredicate(reader: Reader, written: Head): Clause {
  if (reader.after(0, ...OF_A_BELIEF) === "belief") return readBeliefNoun(reader, written);
  if (
    reader.isAt(0, "move", "event") ||
    (reader.isAt(0, "change") && reader.isAt(1, "thing", "at"))
  ) {
    return clauseOf([{ ...readMove(reader, written.who), negated: written.negated }]);
  }
  const verb = reader.term() ?? reader.fail();
  reader.position++;
  const head = { ...written, negated: written.negated !== DENYING.includes(verb.symbol) };
  const { who, negated, words } = head;
  switch (verb.symbol) {
    case "see":
    case "miss":
    case "spy":
      return readSeeing(reader, head, verb.symbol === "spy" || words.includes("secretly"));
    case "know":
    case "unaware":
      return readAttitude(reader, head, true);
    case "believe":
      return withError(readAttitude(reader, head, false), head);
    case "look":
    case "find":
      return withError(readSearch(reader, head, verb.symbol === "find"), head);
    case "want":
      reader.take("find", "look");
      reader.take("thing");
      if (reader.term()?.place === null) reader.takePlace();
      return clauseOf([]);
    case "tell":
    case "lie":
    case "hear": {
      const hasNoSubject = /^(?:told|informed)$/i.test(verb.text) && !reader.isAt(0, "person");
      const isPassive = words.includes("be") ? !verb.text.endsWith("ing") : hasNoSubject;
      const read = verb.symbol === "hear" || isPassive ? readHearing : readTelling;
      const isTruthful = words.includes("truthfully");
      return read(
        reader,
        who,
        verb.symbol === "lie" || words.includes("falsely") || (isTruthful ? false : null),
        negated,
      );
    }
    case "trust":
    case "distrust":
      // "Doubts that it is in the jar"
      if (reader.after(0, "thing", "be") === "at" && reader.isAt(1, "be"))
        return readAttitude(reader, head, false);
      return readTrust(reader, who, negated);
    case "wrong":
      // "Is mistaken about where it is"
      readContent(reader);
      return believes(head, { role: "wrong" }, negated);
    case "misled":
      return believes(head, { role: "wrong" }, negated);
    case "keep":
    case "change":
      // "Keeps believing"
      if (verb.symbol === "keep" && reader.isAt(0, "believe", "look"))
        return readPredicate(reader, head);
      return readRevision(reader, head, verb.symbol === "change");
    case "leave":
    case "enter":
    case "return":
      // "Goes back to the box"
      if (verb.symbol === "return" && reader.isAt(0, "at")) return readSearch(reader, head, false);
      reader.takeAll("from", "room", "absent", "old");
      return clauseOf([
        affirm({ kind: `${verb.symbol}s`, who, when: null, seenBy: null }, negated),
      ]);
    case "stay":
    case "room":
    case "present":
    case "absent":
      return readPresence(reader, head);
    case "at":
      // "She was there", "is in a place when it is moved"
      if (verb.text.toLowerCase() === "there" || (verb.place === THERE && reader.isAt(0, "when")))
        return readPresence(reader, head);
  }
  reader.position--;
  return reader.fail();
}

/** To believe falsely is to believe, and to be wrong. */
function withError(clause: Clause, head: Head): Clause {
  const isOwnBelief = clause.atoms.every(
    (atom) => "place" in atom && "who" in atom && atom.who === head.who,
  );
  if (!head.words.includes("falsely") || !isOwnBelief) return clause;
  return clauseOf([...clause.atoms, ...believes(head, { role: "wrong" }).atoms], clause.given);
}

function readSeeing(reader: Reader, head: Head, isSecret: boolean): Clause {
  const { who, minds, negated, words } = head;
  const sees = (given: Atom[]): Clause => {
    const isHidden = takeFromOutside(reader) || reader.take("secretly", "spy") || isSecret;
    return clauseOf([affirm({ kind: isHidden ? "spies" : "sees", who, minds }, negated)], given);
  };
  if (reader.take("contrary")) return clauseOf([affirm({ kind: "knowsBetter", who }, negated)]);
  if (reader.isAt(0, "person") && reader.isAt(1, "leave", "return", "see", "spy"))
    return readSeenDeed(reader, head);
  // "Watches Bo"
  if (
    reader.isAt(0, "person") &&
    (reader.isAt(1, "comma", "therefore", "secretly") || !reader.term(1))
  ) {
    const by = reader.takePerson([who]);
    return sees([{ ...ANY_MOVE, by }]);
  }
  reader.take("where");
  if (isMoveNext(reader)) return sees([readMove(reader, null, [who])]);
  if (reader.isAt(0, "thing") && reader.after(0, "thing", "be") === "at")
    reader.takeAll("thing", "be");
  const place = reader.takePlace();
  const thing = place === undefined ? reader.take("thing") : undefined;
  const isLast = words.includes("last") || reader.takeAll("last", "first", "old").includes("last");
  const isOfMove = /^it$/i.test(thing?.text ?? "it") && (reader.hasMove || !thing);
  if ((place === undefined && isOfMove && !isLast) || hasRole(place ?? null, "new", "seen"))
    return sees([]);
  if (place === null && reader.hasMove) return sees([]);
  return clauseOf([affirm({ kind: "sights", who, place: place ?? THERE, isLast }, negated)]);
}

function takeFromOutside(reader: Reader): boolean {
  const isFromOutside = reader.isAt(0, "from") && reader.isAt(1, "absent");
  if (isFromOutside) reader.position += 2;
  return isFromOutside;
}

/** "Ann sees Bo leave", "Ann does not notice Bo watching". */
function readSeenDeed(reader: Reader, { who, negated }: Head): Clause {
  const [deed] = readClause(reader, [who]).atoms;
  if (deed?.kind === "leaves" || deed?.kind === "returns") {
    return negated ? reader.fail() : clauseOf([{ ...deed, seenBy: who }]);
  }
  if (deed?.kind !== "sees" && deed?.kind !== "spies") return reader.fail();
  const watching = { ...deed, kind: "sees", minds: [] } as Atom;
  return clauseOf([affirm({ kind: "sees", who: deed.who, minds: [who] }, negated)], [watching]);
}

function readAttitude(reader: Reader, head: Head, isKnowledge: boolean): Clause {
  const { who, minds, negated } = head;
  reader.takeAll("find");
  if (isMoveNext(reader)) {
    const move = readMove(reader, null, [who]);
    return clauseOf([affirm({ kind: "knows", who, minds }, negated)], [move]);
  }
  const isOfSpeaker =
    reader.isAt(1, "news", "tell", "lie", "when", "if", "comma", "and") || !reader.term(1);
  const isOfWords = reader.isAt(0, "person")
    ? isOfSpeaker
    : reader.after(0, "new", "wrong") === "news";
  if (!isKnowledge && (isOfWords || reader.isAt(0, "lie", "eyes", "tell", "what")))
    return readTrust(reader, who, negated);
  if (reader.take("eyes")) return believes(head, { role: "seen" }, negated);
  if (reader.isAt(0, "person") && !reader.isAt(1, "thing"))
    return readInnerMind(reader, head, isKnowledge);

  // "Her marble"
  reader.take("person");
  const words = reader.takeAll("thing", "nothing", "be", "still", "stay", "not", "real");
  const isInnerDenied = words.includes("not") || words.includes("nothing");
  if (isInnerDenied && isMoveNext(reader)) {
    readMove(reader, null);
    return believes(head, { role: "kept" }, negated);
  }
  const place = reader.takePlace();
  if (place) return believes(head, place, negated !== isInnerDenied);
  if (place === null && isKnowledge) return believes(head, { role: "real" }, negated);
  if (place === null) return believes(head, THERE, negated);
  if (reader.take("wrong")) return believes(head, { role: "wrong" }, negated);
  if (words.includes("stay") || reader.take("keep"))
    return believes(head, { role: "kept" }, negated);
  if (reader.hasMessage && !isKnowledge)
    return clauseOf([affirm({ kind: "trusts", who }, negated)]);
  if (isKnowledge && !reader.lastPlace)
    return clauseOf([affirm({ kind: "knows", who, minds }, negated)]);
  return believes(head, reader.lastPlace ?? THERE, negated);
}

/** "Ann thinks that Bo ...". Not to know that something is so takes for granted that it is. */
function readInnerMind(
  reader: Reader,
  { who, minds, negated }: Head,
  isKnowledge: boolean,
): Clause {
  const inner = readClause(reader, [...minds, who]);
  const atoms = inner.atoms.map((atom): Atom => {
    if (atom.kind === "leaves" && !atom.negated && !negated) return { ...atom, seenBy: who };
    if (!("minds" in atom)) return reader.fail();
    const kind = atom.kind === "spies" ? "sees" : atom.kind;
    return { ...atom, kind, negated: atom.negated !== negated } as Atom;
  });
  const facts = inner.atoms.flatMap((atom) =>
    atom.kind === "sees" || atom.kind === "spies" ? { ...atom, minds: [] } : [],
  );
  return clauseOf(atoms, isKnowledge && negated ? [...inner.given, ...facts] : inner.given);
}
