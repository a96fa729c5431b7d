import { actorsOf } from "#lib/story/events.ts";
import { type Atom, type AtomOf, hasRole, type Place, type Who } from "./logic.ts";
import { type Course, placeTold, type Situation } from "./situations.ts";

/** What each variable stands for. */
export type Binding = ReadonlyMap<string, string>;

/** One situation, with a person or a place for each variable, in which atoms are true or false. */
export class Trial {
  constructor(
    readonly course: Course,
    readonly situation: Situation,
    readonly binding: Binding,
    /** The event after which beliefs are read. */
    readonly moment: number,
  ) {}

  person(who: Who): string {
    return this.binding.get(who) ?? who;
  }

  chain({ minds, who }: { minds: Who[]; who: Who }): string[] {
    return [...minds, who].map((mind) => this.person(mind));
  }

  /** `null` where the atom speaks of something that this situation lacks. */
  isSo(atom: Atom): boolean | null {
    const isSo = this.#affirms(atom);
    return isSo === null ? null : isSo !== atom.negated;
  }

  /** The place as it is for a chain of believers. "Wrong" names none. */
  place(place: Place, chain: string[]): string | null {
    if ("name" in place) return place.name;
    if ("variable" in place) return this.binding.get(place.variable) ?? null;
    const { course, situation, moment } = this;
    const person = chain.at(-1) ?? "";
    switch (place.role) {
      case "new":
        return this.#message() ?? course.placeAt(situation.move ?? moment);
      case "old":
        return this.#oldPlace(chain);
      case "first":
        return course.placeAt(course.placings[0] ?? 0);
      case "real":
        return course.placeAt(moment);
      case "final":
        return course.placeAt(course.end);
      case "seen":
        return this.#lastSeen(person, moment);
      case "kept":
        return course.placeAt(situation.before, chain);
      case "believed":
        return course.placeAt(moment, [person]);
      case "told":
        return placeTold(course.world.events[this.#heard(person, -1).at(-1) ?? -1], course.thing);
      default:
        return null;
    }
  }

  /** Writers mean either the place that the move emptied or the one that the person last knew. */
  #oldPlace(chain: string[]): string | null {
    const { before, move } = this.situation;
    const emptied = this.course.placeAt((move ?? before + 1) - 1);
    const missedIt =
      chain.length > 0 && (move === null || !this.#perceives(chain.at(-1) ?? "", move));
    return missedIt
      ? this.course.placeAt(Math.min(before, (move ?? before + 1) - 1), chain)
      : emptied;
  }

  #message(): string | null {
    const { occasion, event, thing } = this.situation;
    return occasion === "message" ? placeTold(this.course.world.events[event], thing) : null;
  }

  #isMover(person: string): boolean {
    const event = this.course.world.events[this.situation.move ?? -1];
    return event !== undefined && actorsOf(event).includes(person);
  }

  #perceives(person: string, event: number): boolean {
    return this.course.world.perceivers(event).includes(person);
  }

  #heard(person: string, after: number): number[] {
    const { world, messages } = this.course;
    return messages.filter((index) => {
      const event = world.events[index];
      const isHearer =
        event?.kind === "tell" && event.who !== person && this.#perceives(person, index);
      return isHearer && index > after && index <= this.moment;
    });
  }

  /** The places in which somebody has seen the thing, in order. */
  #sightings(person: string, until: number): string[] {
    const { world, thing } = this.course;
    const seen: string[] = [];
    for (let index = 0; index <= until; index++) {
      const belief = world.belief([person], { kind: "place", thing }, index);
      if (belief?.event === index && world.events[index]?.kind !== "tell") seen.push(belief.value);
    }
    return seen;
  }

  #lastSeen(person: string, until: number): string | null {
    return this.#sightings(person, until).at(-1) ?? null;
  }

  #fits(place: Place | null, value: string | null, chain: string[] = []): boolean | null {
    if (place === null) return true;
    if (hasRole(place, "wrong"))
      return value === null ? null : value !== this.course.placeAt(this.moment);
    const expected = this.place(place, chain);
    return expected === null ? null : expected === value;
  }

  #affirms(atom: Atom): boolean | null {
    const { course, situation, moment } = this;
    switch (atom.kind) {
      case "moves":
        return this.#moves(atom);
      case "is":
        return this.#fits(
          atom.place,
          course.placeAt(atom.atFirst ? (course.placings[0] ?? 0) : moment),
        );
      case "leaves":
      case "returns":
        return this.#travels(atom);
      case "enters": {
        const person = this.person(atom.who);
        if (situation.occasion === "enters") return situation.traveller === person;
        const isLate = atom.when === "after";
        const arrives = (event: number): boolean =>
          isLate ? event > situation.event : event <= situation.event;
        return course.arrivals(person).some(arrives);
      }
      case "sights":
        return this.#sights(atom);
      case "told":
        return this.#told(atom);
      case "trusts":
        return this.#trusts(this.person(atom.who));
      case "knowsBetter": {
        const person = this.person(atom.who);
        if (situation.occasion !== "message") return this.#perceives(person, situation.move ?? -1);
        const sawMove = this.#lastSeen(person, situation.event) === course.placeAt(situation.event);
        return sawMove && this.#message() !== course.placeAt(situation.event);
      }
      case "believes":
      case "looks": {
        const chain = this.chain(atom);
        const belief = course.placeAt(moment, chain);
        // Somebody who never knew of the thing has no old belief that could fail them.
        if (belief === null && hasRole(atom.place, "old", "first")) return null;
        return this.#fits(atom.place, belief, chain);
      }
      default:
        return this.#witnesses(atom);
    }
  }

  #moves({ by, from, to, nth }: AtomOf<"moves">): boolean {
    const { course, situation } = this;
    const { move } = situation;
    if (move === null) return false;
    return (
      (by === null || this.#isMover(this.person(by))) &&
      (nth === null || course.moves.at(nth < 0 ? nth : nth - 1) === move) &&
      this.#fits(from, course.placeAt(move - 1)) === true &&
      (hasRole(to, "new") || this.#fits(to, course.placeAt(move)) === true)
    );
  }

  #witnesses(atom: AtomOf<"present" | "sees" | "knows" | "spies">): boolean | null {
    const { course, situation, moment } = this;
    const { move } = situation;
    const event = course.world.events[move ?? -1];
    if (move === null || !event) return atom.negated ? false : null;
    const chain = this.chain(atom);
    const person = this.person(atom.who);
    if (atom.kind === "spies") return chain.length === 1 && event.secretWatchers.includes(person);
    const matter = { kind: "place", thing: course.thing } as const;
    const sawIt = course.world.belief(chain, matter, move)?.event === move;
    if (atom.kind === "present") {
      const [viewer = person] = chain;
      // Those who missed the move themselves take everybody to be where they last saw them.
      const knowsWho = chain.length === 1 || this.#perceives(viewer, move);
      return knowsWho ? course.isWith(person, move - 1) || course.isWith(person, move) : null;
    }
    if (atom.kind === "sees" || sawIt) return sawIt;
    const belief = course.world.belief(chain, matter, moment);
    return belief !== null && belief.event > move && belief.value === course.placeAt(moment);
  }

  #travels({ kind, who, when, seenBy }: AtomOf<"leaves" | "returns" | "enters">): boolean {
    const { course, situation } = this;
    const person = this.person(who);
    const { occasion, event, move, traveller } = situation;
    if (occasion === kind && traveller !== person) return false;
    const pivot = occasion === "move" ? (move as number) : event;
    return course.absences(person).some(({ left, back }) => {
      const step = kind === "leaves" ? left : back;
      if (step === null || (seenBy && !this.#perceives(this.person(seenBy), step))) return false;
      if (occasion === "state") return step <= this.moment;
      if (occasion === "message" || (kind === "returns" && when === "before")) return step < pivot;
      if (kind === "returns" && this.#isMover(person)) return step > pivot;
      if (when === "after" && kind === "leaves") return left > pivot && left <= situation.until;
      return left <= pivot && (back === null || back >= pivot);
    });
  }

  #sights({ who, place, isLast, negated }: AtomOf<"sights">): boolean | null {
    const { course, situation } = this;
    const person = this.person(who);
    if (negated && !isLast) {
      return this.#sightings(person, this.moment).some((seen) => this.#fits(place, seen, [person]));
    }
    const isFresh = situation.occasion === "sighting";
    const until = situation.occasion === "move" ? situation.before : this.moment;
    const seen = this.#lastSeen(person, isFresh ? situation.until : until);
    if (seen === null || (isFresh && seen !== course.placeAt(situation.event))) return false;
    return this.#fits(place, seen, [person]);
  }

  #told({ who, by, place, isLie, negated }: AtomOf<"told">): boolean {
    const { course, situation } = this;
    const person = this.person(who);
    const heard = this.#heard(person, situation.occasion === "state" ? -1 : situation.before);
    const meant =
      negated || situation.occasion !== "message"
        ? heard
        : heard.filter((at) => at === situation.event);
    return meant.some((index) => {
      const event = course.world.events[index];
      const said = placeTold(event, course.thing);
      return (
        (by === null || (event?.kind === "tell" && event.who === this.person(by))) &&
        (isLie === null || isLie === (said !== course.placeAt(index))) &&
        (hasRole(place, "new") || this.#fits(place, said) === true)
      );
    });
  }

  #trusts(person: string): boolean | null {
    const message = this.#heard(person, this.situation.before).at(0);
    return message === undefined ? null : this.course.world.trusts(person, message);
  }
}
