import type { EventLine } from "#lib/schema/given-events.ts";
import type { Turn } from "#lib/text/turns.ts";

export interface Presence {
  person: string;
  /** By turn. */
  hears: boolean[];
}

/** Whoever does not first have to enter is there from the start. */
export function presenceIn(turns: Turn[], given: EventLine[]): Presence[] {
  const lines = given.toSorted((a, b) => a.sentence - b.sentence);
  const named = lines.map(({ names: [person = ""] }) => person);
  return [...new Set([...turns.map(({ speaker }) => speaker), ...named])].map((person) => {
    const own = lines.filter(({ names }) => names[0] === person);
    const hears = turns.map((_, turn) => {
      const latest = own.findLast(
        ({ kind, sentence }) => sentence < turn || (sentence === turn && kind === "enter"),
      );
      return latest ? latest.kind === "enter" : own[0]?.kind !== "enter";
    });
    return { person, hears };
  });
}
