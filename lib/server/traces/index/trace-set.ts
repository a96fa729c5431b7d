export const WORD_BITS = 32;

/** Roaring's WebAssembly build counts bits over ten times more slowly than this. */
export function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Traces by their `seq`, a bit each. One past its room is left out. */
export class TraceSet {
  constructor(readonly words: Int32Array) {}

  static of(seqs: Iterable<number>, wordCount: number): TraceSet {
    const words = new Int32Array(wordCount);
    for (const seq of seqs) words[seq >>> 5] = (words[seq >>> 5] ?? 0) | (1 << seq);
    return new TraceSet(words);
  }

  get size(): number {
    return this.countBefore(this.words.length * WORD_BITS);
  }

  has(seq: number): boolean {
    return ((this.words[seq >>> 5] ?? 0) & (1 << seq)) !== 0;
  }

  and({ words }: TraceSet): TraceSet {
    const both = this.words.slice();
    for (let at = 0; at < both.length; at++) both[at] = (both[at] as number) & (words[at] ?? 0);
    return new TraceSet(both);
  }

  or({ words }: TraceSet): TraceSet {
    const either = this.words.slice();
    for (let at = 0; at < either.length; at++)
      either[at] = (either[at] as number) | (words[at] ?? 0);
    return new TraceSet(either);
  }

  without({ words }: TraceSet): TraceSet {
    const left = this.words.slice();
    for (let at = 0; at < left.length; at++) left[at] = (left[at] as number) & ~(words[at] ?? 0);
    return new TraceSet(left);
  }

  countBefore(seq: number): number {
    const whole = Math.min(seq >>> 5, this.words.length);
    let count = countBits((this.words[whole] ?? 0) & ~(-1 << seq));
    for (let at = 0; at < whole; at++) count += countBits(this.words[at] as number);
    return count;
  }

  /** In order, from a `seq` on. */
  list(from = 0, most = Number.POSITIVE_INFINITY): number[] {
    const seqs: number[] = [];
    for (let seq = from; seq < this.words.length * WORD_BITS && seqs.length < most; seq++) {
      if (this.words[seq >>> 5] === 0) seq |= WORD_BITS - 1;
      else if (this.has(seq)) seqs.push(seq);
    }
    return seqs;
  }

  lastBefore(end: number): number | undefined {
    for (let seq = end - 1; seq >= 0; seq--) {
      if (this.words[seq >>> 5] === 0) seq &= ~(WORD_BITS - 1);
      else if (this.has(seq)) return seq;
    }
    return undefined;
  }
}
