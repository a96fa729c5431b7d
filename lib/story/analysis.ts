import type { Abstention } from "#lib/schema/record.ts";
import type { StoryQuestion } from "./question.ts";
import type { World } from "./world.ts";

/** All that can be known of an item without its gold answer or any model. */
export interface ItemAnalysis {
  /** `null` where the story was not read. */
  world: World | null;
  /** `null` where the story or the question was not read. */
  question: StoryQuestion | null;
  /** From the question's wording, so often known for a story that was not read. */
  order: number | null;
  /** Exactly one of these two is `null`. */
  answer: string | null;
  abstention: Abstention | null;
  /** By name, each shortcut's answer, or `null` where it does not apply. */
  shortcuts: Record<string, string | null>;
}
