import { Stop } from "#lib/text/stop.ts";
import type { Atom, Fact, Place, Who } from "../logic.ts";
import { Scope } from "./scope.ts";
import type { Sign, Term } from "./terms.ts";

/** Thrown at the first term that fits nowhere. */
export class NotUnderstood extends Stop {}

export function refuse(reason: string): never {
  throw new NotUnderstood(reason);
}

/** What one clause says. */
export interface Clause {
  atoms: Atom[];
  /** What it takes for granted, such as the move that somebody does not see. */
  given: Atom[];
}

/** A verb's subject and modifiers. `minds` are the believers around the clause. */
export interface Head {
  who: Who;
  minds: Who[];
  negated: boolean;
  words: Sign[];
}

export function affirm(fact: Fact, negated = false): Atom {
  return { ...fact, negated };
}

export function clauseOf(atoms: Atom[], given: Atom[] = []): Clause {
  return { atoms, given };
}

/** Goes through a rule's terms from left to right, and keeps what they have spoken of. */
export class Reader {
  readonly scope = new Scope();
  hasMove = false;
  hasMessage = false;
  /** The place last spoken of, for "and Bo knows it too". */
  lastPlace: Place | null = null;
  position = 0;

  constructor(readonly terms: Term[]) {}

  get isDone(): boolean {
    return this.position >= this.terms.length;
  }

  term(ahead = 0): Term | undefined {
    return this.terms[this.position + ahead];
  }

  isAt(ahead: number, ...symbols: Sign[]): boolean {
    return symbols.includes(this.term(ahead)?.symbol as Sign);
  }

  take(...symbols: Sign[]): Term | undefined {
    return this.isAt(0, ...symbols) ? this.terms[this.position++] : undefined;
  }

  /** Steps over any run of these, and says which there were. */
  takeAll(...symbols: Sign[]): Sign[] {
    const taken: Sign[] = [];
    for (let term = this.take(...symbols); term; term = this.take(...symbols))
      taken.push(term.symbol);
    return taken;
  }

  /** The next symbol past any run of these. */
  after(from: number, ...symbols: Sign[]): Sign | undefined {
    let ahead = from;
    while (this.isAt(ahead, ...symbols)) ahead++;
    return this.term(ahead)?.symbol;
  }

  takePerson(besides: Who[] = []): Who | null {
    const term = this.take("person");
    return term ? (this.scope.resolve(term, besides)[0] ?? null) : null;
  }

  /**
   * A place, with the words for the thing around it. `undefined` if there is none, and `null` for
   * "where it is". Of "where she left it, the jar", the name counts.
   */
  takePlace(): Place | null | undefined {
    // "... that the key is in it"
    if (
      this.isAt(0, "thing") &&
      this.term()?.text === "it" &&
      this.isAt(-1, "be") &&
      this.lastPlace
    ) {
      this.position++;
      return this.lastPlace;
    }
    let place: Place | null | undefined;
    while (this.after(0, "thing") === "at" || (place !== undefined && this.#isApposition())) {
      // "From the box to the jar" names two.
      if (place && !("role" in place) && !this.#isApposition()) break;
      this.takeAll("comma", "thing");
      place = this.take("at")?.place ?? place ?? null;
    }
    if (
      place !== undefined &&
      !["be", "move", "not", "stay"].includes(this.after(0, "thing") ?? "")
    ) {
      this.takeAll("thing");
    }
    this.lastPlace = place ?? this.lastPlace;
    return place;
  }

  #isApposition(): boolean {
    return this.isAt(0, "comma") && this.isAt(1, "at") && this.term(2) === undefined;
  }

  fail(): never {
    const term = this.term();
    throw new NotUnderstood(
      term ? `It was not understood from "${term.text}" on.` : "It ends too soon.",
    );
  }
}
