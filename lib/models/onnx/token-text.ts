const UNFINISHED_CHARACTER = "\uFFFD";

/**
 * Turns tokens into text as they come. A character may span tokens, and some tokenizers drop the
 * space that opens a text, so new tokens are decoded together with the ones just before them.
 */
export class TokenText {
  private pending: number[] = [];

  constructor(
    private readonly decode: (tokens: number[]) => string,
    private context: number[],
  ) {}

  /** The text that this token completes, which may be none yet. */
  push(token: number): string {
    this.pending.push(token);
    const text = this.unfinished();
    if (text === "" || text.endsWith(UNFINISHED_CHARACTER)) return "";
    this.context = this.pending;
    this.pending = [];
    return text;
  }

  /** What has been held back. */
  unfinished(): string {
    const known = this.decode(this.context);
    return this.decode([...this.context, ...this.pending]).slice(known.length);
  }
}
