import { oncePer } from "#lib/story/once-per.ts";
import type { World } from "#lib/story/world.ts";

function letters(text: string): string {
  return text.toLowerCase().replace(/[\s_*.,]+/g, "");
}

const quotationsOf = oncePer(
  (world: World) =>
    new Map(world.sentences.map((line, at) => [letters(line), at] as const).reverse()),
);

/** The first story sentence that these words repeat, if there is one. */
export function quotedSentence(world: World, text: string): number | undefined {
  return quotationsOf(world).get(letters(text));
}
