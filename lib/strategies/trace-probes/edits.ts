import { namesOf } from "#lib/story/cast-names.ts";
import type { Cast } from "#lib/story/events.ts";
import { longestAt } from "#lib/text/phrases.ts";
import { tokenize } from "#lib/text/tokens.ts";
import { capitalise } from "#lib/text/wording.ts";

/** Ways to reword a step so that it may say something else. Only the checker knows if it does. */
export type Edit = (text: string, cast: Cast) => string[];

function splice(text: string, start: number, end: number, words: string): string {
  return text.slice(0, start) + words + text.slice(end);
}

function swapName(kind: "container" | "room" | "people"): Edit {
  return (text, cast) => {
    const places = [...cast.rooms, ...cast.containers];
    const others = { container: cast.containers, room: places, people: cast.people }[kind];
    const tokens = tokenize(text);
    const edited: string[] = [];
    for (let at = 0; at < tokens.length; at++) {
      const phrase = longestAt(namesOf(cast), tokens, at, true);
      if (!phrase) continue;
      const start = tokens[at]?.start ?? 0;
      at += phrase.words.length - 1;
      const end = tokens[at]?.end ?? 0;
      if (phrase.sense.kind !== kind) continue;
      // A model may write "tin box" for the story's "tin_box", and an edit should not stand out.
      const isJoined = text.slice(start, end).includes("_");
      const spelled = others.map((name) => (isJoined ? name : name.replaceAll("_", " ")));
      edited.push(...spelled.map((name) => splice(text, start, end, name)));
    }
    return edited;
  };
}

/** Each phrase stands in for its partner. Of phrases that overlap, the longest is meant. */
function swapOpposites(pairs: [string, string][]): Edit {
  const opposites = new Map(
    pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]).reverse(),
  );
  const phrases = [...opposites.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(String.raw`\b(?:${phrases.join("|")})\b(?!['’]t)`, "gi");
  return (text) =>
    Array.from(text.replaceAll("’", "'").matchAll(pattern), ({ 0: said, index }) => {
      const opposite = opposites.get(said.toLowerCase()) ?? said;
      const isCapital = said[0] !== said[0]?.toLowerCase();
      const words = isCapital ? capitalise(opposite) : opposite;
      return splice(text, index, index + said.length, words);
    });
}

const PERCEIVING = [
  ["see", "sees", "saw"],
  ["hear", "hears", "heard"],
  ["know", "knows", "knew"],
  ["notice", "notices", "noticed"],
  ["observe", "observes", "observed"],
  ["watch", "watches", "watched"],
  ["witness", "witnesses", "witnessed"],
] as const;

const flipPerception = swapOpposites([
  ...PERCEIVING.flatMap(([plain, present, past]): [string, string][] => [
    [past, `did not ${plain}`],
    [past, `didn't ${plain}`],
    [past, `never ${past}`],
    [present, `does not ${plain}`],
    [present, `doesn't ${plain}`],
  ]),
  ["has seen", "has not seen"],
  ["had seen", "had not seen"],
  ["aware", "unaware"],
  ["aware", "not aware"],
  ["present", "absent"],
  ["present", "not present"],
]);

const reverseOrder = swapOpposites([["before", "after"]]);

/** For the consequence of a rule, which is mostly said of "they". */
const flipConsequence = swapOpposites(
  ["see", "know", "believe", "think", "look", "keep"].flatMap((verb): [string, string][] => [
    [`they ${verb}`, `they do not ${verb}`],
    [`they will ${verb}`, `they will not ${verb}`],
  ]),
);

const denyMove = swapOpposites([["moved", "did not move"]]);

const PLAIN_EXIT = /\b(?:left|leaves|exited) (the \w{1,30})\.$/;

/** "Did not leave" would not do: it is true of any time before the exit. */
const denyExit: Edit = (text) => [text.replace(PLAIN_EXIT, "stayed in $1 the whole time.")];

/** Edits that bear on what is believed come first. The second group is tried if none is false. */
export const STEP_EDITS: readonly Edit[][] = [
  [swapName("container"), flipPerception, reverseOrder],
  [swapName("people"), swapName("room"), denyMove, denyExit],
];

export const RULE_EDITS: readonly Edit[][] = [
  [flipPerception, flipConsequence, reverseOrder, swapName("container")],
];
