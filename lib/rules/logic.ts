// A rule in the form that the engine runs. It is about one thing, and one move or message at a time.

/** A name from the story, or a variable such as "?A". Two variables are never one person. */
export type Who = string;

/** What a place can be called by the part that it plays. */
const PLACE_ROLES = [
  /** Where the move or the message puts the thing. */
  "new",
  /** Where it was before the move, or where the person last saw it. */
  "old",
  "first",
  "real",
  /** The real one at the end of the story. */
  "final",
  /** Any but the real one. */
  "wrong",
  "seen",
  /** Where the person believed it to be before the move or the message. */
  "kept",
  "believed",
  /** The last place that the person was told. */
  "told",
] as const;
export type PlaceRole = (typeof PLACE_ROLES)[number];

/** A role, a variable such as "?L", or a container of the story. */
export type Place = { role: PlaceRole } | { variable: string } | { name: string };

/** `minds` are the believers around a fact, from the outside in: it is so as far as they know. */
export type Fact =
  /** `nth` counts from 1, and -1 is the last. */
  | { kind: "moves"; by: Who | null; from: Place | null; to: Place | null; nth: number | null }
  | { kind: "is"; place: Place; atFirst: boolean }
  /** Being there for the move, seeing it, knowing of it in any way, and watching it unseen. */
  | { kind: "present" | "sees" | "knows" | "spies"; who: Who; minds: Who[] }
  | {
      kind: "leaves" | "returns" | "enters";
      who: Who;
      when: "before" | "after" | null;
      seenBy: Who | null;
    }
  | { kind: "sights"; who: Who; place: Place; isLast: boolean }
  | { kind: "told"; who: Who; by: Who | null; place: Place | null; isLie: boolean | null }
  /** Taking the message on trust, and having just seen otherwise. */
  | { kind: "trusts" | "knowsBetter"; who: Who }
  | { kind: "believes" | "looks"; who: Who; minds: Who[]; place: Place };

export type Atom = Fact & { negated: boolean };
export type AtomOf<Kind extends Atom["kind"]> = Atom & { kind: Kind };

export interface RuleLogic {
  /** `null` is any thing. */
  thing: string | null;
  /** The rule applies where all the atoms of any one case are so. */
  cases: Atom[][];
  consequence: Atom[];
}

export type RuleReading = { kind: "read"; logic: RuleLogic } | { kind: "unread"; reason: string };

export const ABOUT_A_MOVE: Atom["kind"][] = ["present", "sees", "knows", "spies"];

export const ANY_MOVE: AtomOf<"moves"> = {
  kind: "moves",
  by: null,
  from: null,
  to: null,
  nth: null,
  negated: false,
};

export function isVariable(who: Who): boolean {
  return who.startsWith("?");
}

export function hasRole(place: Place | null, ...roles: PlaceRole[]): boolean {
  return place !== null && "role" in place && roles.includes(place.role);
}

export function peopleIn(atom: Atom): Who[] {
  const people = [
    ...("minds" in atom ? atom.minds : []),
    "who" in atom ? atom.who : null,
    "by" in atom ? atom.by : null,
    "seenBy" in atom ? atom.seenBy : null,
  ];
  return people.filter((who) => who !== null);
}

export function placesIn(atom: Atom): Place[] {
  const places =
    atom.kind === "moves" ? [atom.from, atom.to] : ["place" in atom ? atom.place : null];
  return places.filter((place) => place !== null);
}

/** The same atom, about other people and places. */
export function rename(atom: Atom, person: (who: Who) => Who, place: (at: Place) => Place): Atom {
  const renamed = { ...atom };
  if ("minds" in renamed) renamed.minds = renamed.minds.map(person);
  if ("who" in renamed) renamed.who = person(renamed.who);
  if ("by" in renamed) renamed.by &&= person(renamed.by);
  if ("seenBy" in renamed) renamed.seenBy &&= person(renamed.seenBy);
  if ("place" in renamed && renamed.place) renamed.place = place(renamed.place);
  if (renamed.kind === "moves") {
    renamed.from &&= place(renamed.from);
    renamed.to &&= place(renamed.to);
  }
  return renamed;
}
