import { isRoleNoun } from "#lib/story/read/grammar/nouns.ts";
import { genderOf, NAMES } from "../vocabulary.ts";
import { type Source, subjectOf, type Twin } from "./twin.ts";

/** Replaces whole names all at once, and mends the "a" or "an" before each. */
function replacer(replacements: Map<string, string>): (text: string) => string {
  const names = [...replacements.keys()].toSorted((a, b) => b.length - a.length);
  const escaped = names.map((name) =>
    name.replace(/[^\p{L}\d _-]/gu, (mark) => `[\\u{${mark.codePointAt(0)?.toString(16)}}]`),
  );
  const pattern = new RegExp(
    String.raw`(?<![\p{L}_])(?:([Aa])n? )?(${escaped.join("|")})(?![\p{L}_])`,
    "gu",
  );
  return (text) =>
    text.replace(pattern, (_, article: string | undefined, name: string) => {
      const other = replacements.get(name) ?? name;
      return article ? `${article}${/^[aeiou]/i.test(other) ? "n" : ""} ${other}` : other;
    });
}

/** A new name has the old one's gender, or suits either, so that pronouns still fit. */
export const renamed: Twin = {
  name: "renamed",
  keepsAnswers: true,
  *variants({ world, random }) {
    const text = world.sentences.join(" ");
    const names = new Map<string, string>();
    for (const person of world.cast.people.filter((it) => !isRoleNoun(it))) {
      const taken = [...names.values()];
      const free = NAMES[genderOf(person) ?? "either"].filter(
        (it) => !text.includes(it) && !taken.includes(it),
      );
      if (free.length > 0) names.set(person, random.pick(free));
    }
    if (names.size === 0) return;
    const rename = replacer(names);
    yield { sentences: world.sentences.map(rename), rename };
  },
};

/** The real answer and its likeliest rival: the believed one, or else the one before the real. */
function rivals(source: Source): [string, string] | null {
  const { world } = source;
  const subject = subjectOf(source);
  if (!subject) return null;
  const { matter, chains, container, thing } = subject;
  const real = world.belief([], matter)?.value ?? "";
  const believed = chains.map((chain) => world.belief(chain, matter)?.value);
  const earlier = world.events.toReversed().map((event) => {
    if (matter.kind === "contents")
      return event.kind === "label" && event.container === container ? event.contents : undefined;
    return "object" in event &&
      event.object === thing &&
      "container" in event &&
      matter.kind !== "room"
      ? event.container
      : undefined;
  });
  const rival = [...believed, ...earlier].find((value) => value !== undefined && value !== real);
  return rival === undefined ? null : [real, rival];
}

/** Two containers change places, or the label and the contents do. The question stays as it is. */
export const reversal: Twin = {
  name: "reversal",
  keepsAnswers: false,
  *variants(source) {
    const pair = rivals(source);
    if (!pair) return;
    const swap = replacer(new Map([pair, [pair[1], pair[0]]]));
    yield { sentences: source.world.sentences.map(swap) };
  },
};
