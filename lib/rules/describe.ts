import { oncePer } from "#lib/story/once-per.ts";
import type { Atom, AtomOf, Place, PlaceRole, RuleLogic, Who } from "./logic.ts";

const ROLES: Record<PlaceRole, string> = {
  new: "in the new place",
  old: "in the old place",
  first: "in the first place",
  real: "where it really is",
  final: "where it ends up",
  wrong: "in a wrong place",
  seen: "where they last saw it",
  kept: "where they believed it was before",
  believed: "where they believe it is",
  told: "where they were last told it is",
};

function person(who: Who): string {
  return who.replace(/^\?/, "");
}

function placeName(place: Place): string {
  if ("name" in place) return `the ${place.name}`;
  return "variable" in place ? place.variable.replace(/^\?(?:at)?/, "") : `the ${place.role} place`;
}

function at(place: Place): string {
  return "role" in place ? ROLES[place.role] : `in ${placeName(place)}`;
}

function move({ by, from, to, nth, negated }: AtomOf<"moves">, thing: string): string {
  const moves = negated ? "does not move" : "moves";
  return [
    by ? `${person(by)} ${moves} ${thing}` : `${thing} is ${negated ? "not " : ""}moved`,
    from && `from ${placeName(from)}`,
    to && `to ${placeName(to)}`,
    nth && (nth < 0 ? "in the last move" : `in move ${nth}`),
  ]
    .filter(Boolean)
    .join(" ");
}

function predicate(atom: Exclude<Atom, { kind: "moves" | "is" }>, thing: string): string {
  const does = (verb: string): string => (atom.negated ? `does not ${verb}` : `${verb}s`);
  const is = atom.negated ? "is not" : "is";
  switch (atom.kind) {
    case "present":
      return `${is} there for the move`;
    case "sees":
      return `${does("see")} the move`;
    case "knows":
      return `${does("know")} of the move`;
    case "spies":
      return `${does("see")} the move in secret`;
    case "leaves":
    case "enters":
    case "returns": {
      const when = atom.when ? ` ${atom.when} the move` : "";
      const seen = atom.seenBy ? ` in sight of ${person(atom.seenBy)}` : "";
      return `${does(atom.kind.slice(0, -1))}${when}${seen}`;
    }
    case "sights":
      return `${atom.isLast ? "last " : ""}${does("see")} ${thing} ${at(atom.place)}`;
    case "told": {
      const how = { true: "falsely ", false: "truthfully ", null: "" }[`${atom.isLie}` as const];
      const what = atom.place ? `that ${thing} is ${at(atom.place)}` : `where ${thing} is`;
      return `${is} ${how}told ${atom.by ? `by ${person(atom.by)} ` : ""}${what}`;
    }
    case "trusts":
      return `${does("trust")} the message`;
    case "knowsBetter":
      return `has ${atom.negated ? "not " : ""}seen otherwise`;
    case "believes":
      return `${does("believe")} that ${thing} is ${at(atom.place)}`;
    case "looks":
      return `${does("look")} ${at(atom.place)}`;
  }
}

function describeAtom(atom: Atom, thing: string): string {
  if (atom.kind === "moves") return move(atom, thing);
  if (atom.kind === "is") {
    return `${thing} is ${atom.negated ? "not " : ""}${atom.atFirst ? "at first " : ""}${at(atom.place)}`;
  }
  const minds = "minds" in atom ? atom.minds.map((mind) => `${person(mind)} thinks that `) : [];
  return `${minds.join("")}${person(atom.who)} ${predicate(atom, thing)}`;
}

/** What a rule was taken to say, in one fixed wording. Equal for equal logic. */
function describeLogic({ thing, cases, consequence }: RuleLogic): string {
  const all = (atoms: Atom[]): string =>
    atoms.map((atom) => describeAtom(atom, thing ? `the ${thing}` : "the thing")).join(" and ");
  const isUnconditional = cases.some((atoms) => atoms.length === 0);
  if (isUnconditional) return `Always, ${all(consequence)}.`;
  return `If ${cases.map(all).join(", or if ")}, then ${all(consequence)}.`;
}

export const describeRule = oncePer(describeLogic);
