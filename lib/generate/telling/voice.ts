import type { Random } from "#lib/stats/random.ts";
import { allOf, isPlural } from "#lib/text/wording.ts";
import type { Line, Wordings } from "./wordings.ts";

export type Tense = "present" | "past";

export interface Slots {
  who?: readonly string[];
  hearers?: readonly string[];
  speaker?: string;
  room?: string;
  thing?: string;
  place?: string;
  source?: string;
  label?: string;
}

/** One way of telling a story: a tense, and a stock of wordings to draw from. */
export class Voice {
  constructor(
    readonly wordings: Wordings,
    readonly tense: Tense,
    private readonly random: Random,
    /** Sentences that are used only where the stock has no other way to say it. */
    private readonly avoided: readonly string[] = [],
  ) {}

  avoiding(sentences: readonly string[]): Voice {
    return new Voice(this.wordings, this.tense, this.random, sentences);
  }

  /** `null` where the stock has no wording for it. */
  say(line: Line, slots: Slots): string | null {
    const choices = this.wordings[line];
    if (!choices) return null;
    const isPresent = this.tense === "present";
    const areSeveral = (slots.who?.length ?? 0) > 1;
    const isOfThing = line === "place" || line === "message" || line === "announce";
    const areMany = isOfThing ? isPlural(slots.thing ?? "") : areSeveral;
    const [one, many] = isPresent ? ["is", "are"] : ["was", "were"];
    const values: Record<string, string | undefined> = {
      ...slots,
      who: allOf(slots.who ?? []),
      hearers: allOf(slots.hearers ?? []),
      is: areMany ? many : one,
      it: isPlural(slots.thing ?? "") ? "them" : "it",
      s: areSeveral ? "" : "s",
      es: areSeveral ? "" : "es",
      ies: areSeveral ? "y" : "ies",
      together: areSeveral ? " together" : "",
    };
    const sentences = choices.map((wording) =>
      wording
        .replace(/<([^|>]*)\|([^>]*)>/g, isPresent ? "$1" : "$2")
        .replace(/\{(\w+)\}/g, (_, slot: string) => values[slot] ?? ""),
    );
    const fresh = sentences.filter((sentence) => !this.avoided.includes(sentence));
    return this.random.pick(fresh.length > 0 ? fresh : sentences);
  }
}
