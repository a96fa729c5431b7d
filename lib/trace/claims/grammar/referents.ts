import type { Chain } from "#lib/story/question.ts";
import type { Clause } from "./clause.ts";
import type { Pronoun } from "./senses.ts";

export interface Referent {
  names: string[];
  /** Others whom a pronoun could mean. */
  rivals: string[];
  isVague: boolean;
}

type Gender = "he" | "she";

/** What "she", "it" and "there" mean at this point of a trace. Names tell nothing of gender. */
export class Referents {
  object: string | null;
  place: string | null = null;
  /** The perception that "but Bo didn't" would deny. */
  lender: Clause | null = null;
  hasSearched = false;
  /** Whom "he" and "she" have meant in this sentence. */
  readonly #bound = new Map<Gender, string>();
  /** Who has been set against another as "he" against "she". */
  readonly #genders = new Map<string, Gender>();
  #subject: string | null;
  #addressed: string | null = null;
  #group: string[] = [];
  #leadingGroup: string[] = [];
  #named: string[] = [];
  #namedBefore: string[] = [];
  readonly asked: Chain;

  constructor(asked: Chain, object: string | null) {
    this.asked = asked;
    this.#subject = asked[0] ?? null;
    this.object = object;
  }

  startSentence(): void {
    this.#bound.clear();
    this.#addressed = null;
    if (this.#named.length === 0) return;
    this.#namedBefore = this.#named;
    this.#named = [];
  }

  mention(names: string[]): void {
    for (const name of names) if (!this.#named.includes(name)) this.#named.push(name);
    if (names.length > 1) this.#group = names;
  }

  /** Only the subject of a main clause, or of one that opens the sentence, takes the pronouns. */
  lead(names: string[]): void {
    if (names.length === 1) this.#subject = names[0] ?? null;
    else if (names.length > 1) this.#leadingGroup = names;
  }

  /** Once the person asked about is spoken to, what follows is about them. */
  address(speakers: string[], hearers: string[]): void {
    const [asked = ""] = this.asked;
    const isOutsider = !speakers.some((speaker) => this.asked.includes(speaker));
    if (isOutsider && hearers.includes(asked)) this.#addressed = asked;
  }

  /** `taken` holds those whom the grammar rules out, as Ann in "Ann told her". */
  resolve(pronoun: Pronoun, word: string, taken: string[]): Referent {
    if (pronoun === "anyone" || pronoun === "nobody")
      return { names: [], rivals: [], isVague: false };
    if (pronoun === "everyone") return { names: [...this.asked], rivals: [], isVague: true };
    const subject = this.#subject === null ? [] : [this.#subject];
    if (pronoun === "they") {
      const isRecent =
        this.#group.length > 0 && this.#group.every((name) => this.#recent().includes(name));
      const names = isRecent ? this.#group : subject;
      this.mention(names);
      return { names, rivals: [], isVague: !isRecent || names !== this.#leadingGroup };
    }
    const gender = word === "she" || word === "her" ? "she" : "he";
    const opposite = this.#bound.get(gender === "he" ? "she" : "he");
    const unfitting = [...this.#genders].flatMap(([name, known]) => (known === gender ? [] : name));
    const ruledOut = [...taken, ...unfitting, ...(opposite ? [opposite] : [])];
    const hearer = this.#addressed;
    const referent =
      hearer !== null && !ruledOut.includes(hearer) && !opposite
        ? { names: [hearer], rivals: subject.filter((name) => name !== hearer), isVague: false }
        : this.#onePerson(ruledOut);
    const [name] = referent.names;
    if (name) this.#bound.set(gender, name);
    if (name && opposite && name !== opposite) {
      this.#genders.set(name, gender).set(opposite, gender === "he" ? "she" : "he");
    }
    return referent;
  }

  #onePerson(taken: string[]): Referent {
    const subject = this.#subject === null ? [] : [this.#subject];
    if (taken.includes(this.#subject ?? "")) {
      const others = new Set([...this.#recent(), ...this.asked]);
      const [other, ...rivals] = [...others].filter((name) => !taken.includes(name));
      if (other) {
        this.mention([other]);
        return { names: [other], rivals, isVague: false };
      }
    }
    // A sentence that is about one of the people asked about keeps its pronouns to itself.
    const isOwnTopic = subject.some((one) => this.#named.includes(one) && this.asked.includes(one));
    const rivals = isOwnTopic
      ? [...this.#named]
      : [...new Set([...this.#recent(), ...this.asked.slice(0, 1)])];
    this.mention(subject);
    return {
      names: subject,
      rivals: rivals.filter((name) => name !== this.#subject && !taken.includes(name)),
      isVague: false,
    };
  }

  #recent(): string[] {
    return [...this.#named, ...this.#namedBefore];
  }
}
