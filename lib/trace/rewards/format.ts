import type { TrainedStrategy } from "#lib/schema/training/reward.ts";

const TAGS: Record<TrainedStrategy, [string, ...string[]]> = {
  direct: ["answer"],
  think: ["think", "answer"],
  rules: ["rules", "think", "answer"],
};

const ANY_TAG = /(<\/?(?:rules|think|answer)>)/;

/** The first tag, where the output lacks it because the prompt supplied it. */
export function prefillOf(output: string, strategy: TrainedStrategy): string | null {
  const opening = `<${TAGS[strategy][0]}>`;
  return output.trimStart().startsWith(opening) ? null : opening;
}

/**
 * Each section once, in order and closed, with an answer and nothing outside. Reasoning may be
 * empty, as under the published rewards: it is for the other parts to mind that.
 */
export function hasFormat(reply: string, strategy: TrainedStrategy): boolean {
  const expected = TAGS[strategy].flatMap((tag) => [`<${tag}>`, `</${tag}>`]);
  // Text and tags alternate, so every fourth piece lies between sections.
  const pieces = reply.split(ANY_TAG);
  const tags = pieces.filter((_, index) => index % 2 === 1);
  const outside = pieces.filter((_, index) => index % 4 === 0);
  return (
    tags.join() === expected.join() &&
    outside.join("").trim() === "" &&
    pieces.at(-3)?.trim() !== ""
  );
}

/** What follows each answer tag, up to the next tag. */
export function taggedAnswers(reply: string): string[] {
  const pieces = reply.split(ANY_TAG);
  return pieces.filter((_, index) => pieces[index - 1] === "<answer>" && index % 2 === 0);
}
