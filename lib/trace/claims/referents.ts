import type { Chain } from "#lib/story/question.ts";
import type { Pronoun } from "./vocabulary.ts";

export interface Referent {
  names: string[];
  /** Others whom a pronoun could mean. */
  rivals: string[];
  isVague: boolean;
}

/** What "she", "it" and "there" mean at this point of a trace. Names tell nothing of gender. */
export class Referents {
  object: string | null;
  place: string | null = null;
  #subject: string | null;
  #group: string[] = [];
  #leadingGroup: string[] = [];
  #named: string[] = [];
  #namedBefore: string[] = [];
  readonly #asked: Chain;

  constructor(asked: Chain, object: string | null) {
    this.#asked = asked;
    this.#subject = asked[0] ?? null;
    this.object = object;
  }

  startSentence(): void {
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

  resolve(pronoun: Pronoun): Referent {
    if (pronoun === "anyone" || pronoun === "nobody")
      return { names: [], rivals: [], isVague: false };
    if (pronoun === "everyone") return { names: [...this.#asked], rivals: [], isVague: true };
    const subject = this.#subject === null ? [] : [this.#subject];
    if (pronoun === "they") {
      const isRecent =
        this.#group.length > 0 && this.#group.every((name) => this.#recent().includes(name));
      const names = isRecent ? this.#group : subject;
      this.mention(names);
      return { names, rivals: [], isVague: !isRecent || names !== this.#leadingGroup };
    }
    const rivals = [...new Set([...this.#recent(), ...this.#asked.slice(0, 1)])];
    const isAlone = this.#named.length === 1 && this.#named[0] === this.#subject;
    if (isAlone && this.#subject === this.#asked[0] && this.#asked.length === 1)
      return { names: subject, rivals: [], isVague: false };
    this.mention(subject);
    return {
      names: subject,
      rivals: rivals.filter((name) => name !== this.#subject),
      isVague: false,
    };
  }

  #recent(): string[] {
    return [...this.#named, ...this.#namedBefore];
  }
}
