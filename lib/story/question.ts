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
  | { kind: "contents"; container: string }
  | { kind: "topic"; topic: string }
  | { kind: "state"; object: string; state: string }
  /** Which of its states a thing is in. */
  | { kind: "condition"; object: string };

/** What makes a question on a place or on contents one of yes or no. */
export type Test =
  /** Whether the belief is this one, and so whether a search that rests on it is to be expected. */
  | { kind: "believes"; value: string }
  /** Whether the last of the chain has it right, and right about `value` if that is given. */
  | { kind: "knows"; value: string | null }
  /** Whether the chain saw or heard any of these events. */
  | { kind: "perceives"; events: number[] };

/** A question that the engine can answer. Its order is the length of its chain. */
export interface StoryQuestion {
  chain: Chain;
  matter: Matter;
  moment: Moment;
  test?: Test;
}

/** What Ann thinks that Ann thinks is what Ann thinks. */
export function collapse(chain: Chain): Chain {
  return chain.filter((person, depth) => person !== chain[depth - 1]);
}
