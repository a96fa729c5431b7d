import type { Position } from "#lib/generate/decrypto/moves.ts";
import type { Call } from "#lib/schema/call.ts";
import type { DecryptoTask } from "#lib/schema/decrypto.ts";
import type { Item } from "#lib/schema/item.ts";
import type { ModelFacts } from "#lib/schema/model.ts";

export interface Move {
  task: DecryptoTask;
  position: Position;
  item: Omit<Item, "answer">;
  seed: number;
}

export interface Player {
  readonly facts: ModelFacts;
  /** What its traces name as their model and strategy. */
  readonly about: { model: string; strategy: string };
  /** The baseline only plays: it holds no beliefs to be asked about. */
  readonly takesTests: boolean;
  move(move: Move): Promise<Call>;
}
