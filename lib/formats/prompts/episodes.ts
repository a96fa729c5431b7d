import type { Piece } from "./pieces.ts";

/** A story with what is asked of it. A prompt has several where it gives worked examples. */
export interface Episode {
  pieces: Piece[];
  story: Piece[];
  questions: Piece[];
  isAnswered: boolean;
}

const NO_NAME = new Set(
  "The There This That Then They She His Her After Before While When Later And But You Story Question".split(
    " ",
  ),
);

export function namesIn(text: string): string[] {
  return (text.match(/\b\p{Lu}\p{Ll}{2,}\b/gu) ?? []).filter((word) => !NO_NAME.has(word));
}

function toEpisode(pieces: Piece[]): Episode {
  const having = (role: Piece["role"]): Piece[] => pieces.filter((piece) => piece.role === role);
  const isAnswered = having("answer").length > 0;
  return { pieces, story: having("story"), questions: having("question"), isAnswered };
}

/** A new story begins with the first sentence that narrates after a question. */
function episodesOf(pieces: Piece[]): Episode[] {
  const groups: Piece[][] = [[]];
  let isAsked = false;
  for (const piece of pieces) {
    if (piece.role === "story" && isAsked) groups.push([]);
    if (piece.role === "story" || piece.role === "question") isAsked = piece.role === "question";
    groups.at(-1)?.push(piece);
  }
  return groups.map(toEpisode);
}

/** The episode that the model is to answer: the last that has a question and no answer. */
export function askedEpisode(pieces: Piece[]): Episode | null {
  const episodes = episodesOf(pieces);
  const asking = episodes.filter(({ questions }) => questions.length > 0);
  const asked = asking.findLast(({ isAnswered }) => !isAnswered) ?? asking.at(-1);
  if (!asked) return episodes[0] ?? null;
  const next = episodes[episodes.indexOf(asked) + 1];
  if (!next || next.questions.length > 0) return asked;
  if (asked.story.length === 0) return { ...asked, story: next.story };
  // More of the story after its question cannot be left out, nor can it be cut out in one piece.
  const people = new Set(asked.story.flatMap(({ text }) => namesIn(text)));
  const goesOn = next.story.some(({ text }) => namesIn(text).some((name) => people.has(name)));
  return goesOn ? null : asked;
}

/** The story's sentences, with any that sound like an instruction or a note but name its people. */
export function wholeStory({ pieces, story, questions }: Episode): Piece[] {
  const people = new Set(story.flatMap(({ text }) => namesIn(text)));
  const [first] = story;
  const end = questions.find(({ start }) => first && start > first.start)?.start ?? Infinity;
  const events = pieces.filter(
    (piece) =>
      piece.role === "other" &&
      piece.end <= end &&
      piece.start > (first?.start ?? Infinity) &&
      namesIn(piece.text).some((name) => people.has(name)),
  );
  const all = [...story, ...events].sort((a, b) => a.start - b.start);
  // Under a heading, the text before it is about the task.
  const headed = all.findIndex(({ section }) => section.kind === "story");
  return all.slice(Math.max(headed, 0));
}
