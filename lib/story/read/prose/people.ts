import { type Gender, personKey, usualGender } from "../grammar/nouns.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { notUnderstood, Unclear } from "../unclear.ts";

const PRONOUN_GENDERS = new Map<string, Gender>([
  ["she", "female"],
  ["her", "female"],
  ["he", "male"],
  ["him", "male"],
  ["his", "male"],
]);
const GROUP = /^(?:they|them|both|everyone|everybody|children|kids|girls|boys|friends)$/;

export const isPersonal = ({ kind, name }: Phrase): boolean =>
  kind === "person" ||
  (kind === "pronoun" && (PRONOUN_GENDERS.has(name) || name === "i")) ||
  GROUP.test(name);

/** "Mary Smith" may be "Mary", and "the old man" may be "the man". */
export function mayBeSame(name: string, other: string): boolean {
  const [short = "", long = ""] = [name, other].sort((a, b) => a.length - b.length);
  return long.startsWith(`${short} `) || long.endsWith(` ${short}`);
}

/** Who has been mentioned, and whom a pronoun stands for. */
export class People {
  /** The subject of the clause before. */
  subject: string[] = [];
  /** Everybody whom that clause mentioned. */
  private recent = new Set<string>();
  private mentioned = new Set<string>();
  private lastGroup: string[] = [];
  private readonly names = new Map<string, string>();
  /** Whose mother or friend somebody is. */
  readonly owners = new Map<string, string>();
  private readonly genders = new Map<string, Gender>();

  get all(): string[] {
    return [...new Set(this.names.values())];
  }

  /** Closes a clause, which then guides the pronouns of the next. */
  turnTo(subject: string[]): void {
    if (subject.length > 0) this.subject = subject;
    if (subject.length > 1) this.lastGroup = subject;
    this.recent = this.mentioned;
    this.mentioned = new Set();
  }

  /** `fits` rules out those whom the clause cannot be about, such as the present for "comes back". */
  resolve(phrases: Phrase[], fits: (person: string) => boolean = () => true): string[] {
    const people = phrases.flatMap((phrase) => {
      if (phrase.kind === "person") return [this.named(phrase)];
      const excepted = this.resolve(phrase.except ?? []);
      if (GROUP.test(phrase.name))
        return this.group(phrase.name).filter((it) => !excepted.includes(it));
      return [this.referent(phrase.name, fits)];
    });
    for (const person of people) this.mentioned.add(person);
    return people;
  }

  /** The "her" of "her basket" is the subject where it can be. */
  owner(word: string, subject: string | undefined): string | undefined {
    const gender = PRONOUN_GENDERS.get(word);
    if (!gender) return /^(?:their|its|my)$/.test(word) ? undefined : this.named({ name: word });
    return subject && this.mayBe(subject, gender) ? subject : undefined;
  }

  /** Whether "his" or "her" could be this person's. */
  mayMean(possessive: string, person: string): boolean {
    const gender = PRONOUN_GENDERS.get(possessive);
    return gender !== undefined && this.mayBe(person, gender);
  }

  private named({ name, role, owner }: Omit<Phrase, "kind">): string {
    const key = personKey(name);
    const person = this.names.get(key) ?? name;
    const namesake = this.names.has(key) ? undefined : this.all.find((it) => mayBeSame(it, name));
    if (namesake) throw new Unclear(`It is not clear whether ${name} is ${namesake}.`);
    this.names.set(key, person);
    if (role) this.names.set(personKey(role), person);
    const gender = usualGender(role ?? name);
    if (gender && !this.genders.has(person)) this.genders.set(person, gender);
    if (owner && owner !== "their") this.relate(person, owner);
    return person;
  }

  private relate(person: string, owner: string): void {
    const isPronoun = PRONOUN_GENDERS.has(owner);
    const known = this.owners.get(person);
    if (known !== undefined && !(isPronoun ? this.mayMean(owner, known) : known === owner)) {
      throw new Unclear(`More than one person is called "${person}".`);
    }
    const [meant, rival] = isPronoun
      ? this.all.filter((it) => it !== person && this.mayMean(owner, it))
      : [owner];
    if (meant && !rival) this.owners.set(person, meant);
  }

  private group(word: string): string[] {
    const { all, lastGroup } = this;
    if (word.startsWith("every") && all.length > 1) return all;
    if (lastGroup.length > 0) return lastGroup;
    if (all.length === 2) return all;
    throw new Unclear(`It is not clear who "${word}" are.`);
  }

  private mayBe(person: string, gender: Gender): boolean {
    return (this.genders.get(person) ?? gender) === gender;
  }

  private referent(pronoun: string, fits: (person: string) => boolean): string {
    const gender = PRONOUN_GENDERS.get(pronoun);
    if (!gender) throw notUnderstood();
    const possible = this.all.filter((person) => this.mayBe(person, gender));
    const fitting = possible.filter(fits);
    const candidates = fitting.length > 0 ? fitting : possible;
    const salient = candidates.filter((it) => this.recent.has(it) || this.subject.includes(it));
    const [person, rival] = candidates.length === 1 ? candidates : salient;
    if (!person || rival) throw new Unclear(`It is not clear who "${pronoun}" is.`);
    this.genders.set(person, gender);
    return person;
  }
}
