import type { Word } from "./words.ts";

export class Cursor {
  at = 0;
  readonly words: Word[];

  constructor(words: Word[]) {
    this.words = words;
  }

  get done(): boolean {
    return this.at >= this.words.length;
  }

  word(ahead = 0): Word | undefined {
    return this.words[this.at + ahead];
  }

  /** Empty for a name, so that Will and May are never taken for grammar. */
  key(ahead = 0): string {
    const word = this.word(ahead);
    return !word || word.isName ? "" : word.key;
  }

  next(): string {
    return this.words[this.at++]?.key ?? "";
  }

  skip(key: string): boolean {
    const isThere = this.key() === key;
    if (isThere) this.at++;
    return isThere;
  }

  /** Tries a reading without moving on. */
  peek<T>(read: () => T): T {
    const start = this.at;
    const result = read();
    this.at = start;
    return result;
  }
}
