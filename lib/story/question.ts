/** Believers from the outside in: ["Ann", "Bo"] is what Ann thinks that Bo thinks. Empty is reality. */
export type Chain = readonly string[];

export type Moment =
  | { kind: "now" }
  | { kind: "beginning" }
  /** Just before the event with this index. */
  | { kind: "before"; event: number };

export type Matter =
  /** `place` is a container, or a room where the thing is in none. */
  | { kind: "place" | "container" | "room"; thing: string }
  | { kind: "topic"; topic: string }
  | { kind: "state"; object: string; state: string };

/** A question that the engine can answer. Its order is the length of its chain. */
export interface StoryQuestion {
  chain: Chain;
  matter: Matter;
  moment: Moment;
}

/** What Ann thinks that Ann thinks is what Ann thinks. */
export function collapse(chain: Chain): Chain {
  return chain.filter((person, depth) => person !== chain[depth - 1]);
}
