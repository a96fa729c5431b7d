// FANToM says who knows a piece of information, but not in which turn it was said. So the test is
// whether any turn has exactly those hearers.

import type { EventLine } from "#lib/schema/given-events.ts";
import { comingsAndGoings } from "#lib/story/conversation/cues.ts";
import { presenceIn } from "#lib/story/conversation/presence.ts";
import { sharedPath } from "#lib/testing/shared-data.ts";
import { conversationTurns, type Turn } from "#lib/text/turns.ts";
import { rowsIn } from "./rows.ts";
import { share, shareCell, table } from "./tables.ts";

/** The cues were written with the first so many conversations in view. */
const STUDIED = 20;
const LONG_SILENCE = 12;

function firstWords(turns: Turn[]): EventLine[] {
  return turns.flatMap(({ speaker }, sentence): EventLine[] =>
    turns.findIndex((turn) => turn.speaker === speaker) === sentence
      ? [{ sentence, kind: "enter", names: [speaker] }]
      : [],
  );
}

function hasAudience(turns: Turn[], lines: EventLine[], knowers: string): boolean {
  const lanes = presenceIn(turns, lines);
  return turns.some((_, turn) => {
    const hearers = lanes.filter(({ hears }) => hears[turn]).map(({ person }) => person);
    return hearers.sort().join() === knowers.split(", ").sort().join();
  });
}

/** For each long silence, whether the speaker is away in the middle of it. */
function awayInSilences(turns: Turn[]): boolean[] {
  const lanes = presenceIn(turns, comingsAndGoings(turns));
  return turns.flatMap(({ speaker }, index) => {
    const following = turns.slice(index + 1, index + 1 + LONG_SILENCE);
    const isSilence = following.filter((turn) => turn.speaker !== speaker).length === LONG_SILENCE;
    const hears = lanes.find(({ person }) => person === speaker)?.hears[index + LONG_SILENCE / 2];
    return isSilence ? [!hears] : [];
  });
}

function figuresOf(conversations: [story: string, knowers: string[]][]): string[] {
  const read = conversations.map(([story, sets]) => ({
    turns: conversationTurns(story) ?? [],
    sets,
  }));
  const audiences = (linesOf: (turns: Turn[]) => EventLine[]): boolean[] =>
    read.flatMap(({ turns, sets }) => sets.map((set) => hasAudience(turns, linesOf(turns), set)));
  const silences = read.flatMap(({ turns }) => awayInSilences(turns));
  return [audiences(comingsAndGoings), audiences(firstWords), silences].map((found) =>
    shareCell(share(found, Boolean)),
  );
}

export async function conversationFigures(): Promise<string> {
  const rows = await rowsIn(sharedPath("data/fantom/fantom_long.json"));
  const knowers = new Map<string, string[]>();
  for (const { story, answer, metadata } of rows) {
    const listed = metadata.question_type === "answerability_list" && answer ? [answer] : [];
    knowers.set(story, [...(knowers.get(story) ?? []), ...listed]);
  }
  const all = [...knowers];
  return table([
    [
      "Conversations",
      "Knowers match a turn's hearers",
      "The same, with no cues",
      "Away in a long silence",
    ],
    [`${STUDIED} studied`, ...figuresOf(all.slice(0, STUDIED))],
    [`${all.length - STUDIED} held out`, ...figuresOf(all.slice(STUDIED))],
  ]);
}
