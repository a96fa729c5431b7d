import { wordSet } from "#lib/text/tokens.ts";
import type { Term } from "./names.ts";

export const THINKING = wordSet(`think thinks thought believe believes believed assume assumes
  assumed expect expects expected suppose supposes imagine imagines reckon reckons guess guesses`);
export const LOOKING = wordSet(`look looks looked looking search searches searched searching seek
  seeks check checks hunt hunts`);

/** Reads a question's terms from left to right. */
export class Cursor {
  private position = 0;

  constructor(private readonly terms: Term[]) {}

  get isDone(): boolean {
    return this.position >= this.terms.length;
  }

  peek(ahead = 0): string {
    return this.terms[this.position + ahead]?.word ?? "";
  }

  /** Steps over the first of the phrases that comes next. */
  take(...phrases: string[]): boolean {
    for (const phrase of phrases) {
      const words = phrase.split(" ");
      if (!words.every((word, ahead) => this.peek(ahead) === word)) continue;
      this.position += words.length;
      return true;
    }
    return false;
  }

  takeRest(): Term[] {
    const rest = this.terms.slice(this.position);
    this.position = this.terms.length;
    return rest;
  }

  takeOneOf(words: ReadonlySet<string>): boolean {
    return words.has(this.peek()) && this.take(this.peek());
  }

  takeName(kind: "PERSON" | "THING"): string | null {
    const name = this.terms[this.position]?.name ?? null;
    return this.take(kind) ? name : null;
  }

  /** "Ann thinks that Bo thinks" gives Ann and Bo. */
  takeThinkers(): string[] {
    const thinkers: string[] = [];
    while (this.peek() === "PERSON" && THINKING.has(this.peek(1))) {
      thinkers.push(this.takeName("PERSON") as string);
      this.takeOneOf(THINKING);
      this.take("that");
    }
    return thinkers;
  }
}
