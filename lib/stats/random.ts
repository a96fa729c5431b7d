import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";

/** FNV-1a. */
export function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++)
    value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}

/** Draws that a seed repeats on any machine. */
export class Random {
  constructor(private readonly source: RandomGenerator) {}

  static seeded(seed: number): Random {
    const source = xoroshiro128plus(seed);
    // The first draws from close seeds are alike.
    source.jump();
    return new Random(source);
  }

  /** A stream named by its keys, so that what one part draws never shifts another's draws. */
  static named(...keys: (string | number)[]): Random {
    return Random.seeded(hash(keys.join("\n")));
  }

  /** Both ends included. */
  between(least: number, most: number): number {
    return uniformInt(this.source, least, most);
  }

  /** A place in something of this length. 0 where it is empty. */
  below(length: number): number {
    return this.between(0, Math.max(length - 1, 0));
  }

  chance(probability: number): boolean {
    return this.below(1000) < probability * 1000;
  }

  pick<Value>(values: readonly Value[]): Value {
    return values[this.below(values.length)] as Value;
  }

  /** Without putting any back. */
  sample<Value>(values: readonly Value[], count: number): Value[] {
    const left = [...values];
    return Array.from({ length: count }).flatMap(() => left.splice(this.below(left.length), 1));
  }

  shuffle<Value>(values: readonly Value[]): Value[] {
    return this.sample(values, values.length);
  }
}
