import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

export interface Random {
  /** From 0 up to, but without, the bound. */
  below(bound: number): number;
  pick<T>(values: readonly T[]): T;
  oneIn(count: number): boolean;
}

export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  const below = (bound: number): number => uniformInt(generator, 0, Math.max(bound - 1, 0));
  return {
    below,
    pick: <T>(values: readonly T[]) => values[below(values.length)] as T,
    oneIn: (count) => below(count) === 0,
  };
}
