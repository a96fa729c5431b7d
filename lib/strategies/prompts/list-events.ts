import type { Call, Message } from "#lib/schema/call.ts";
import { EVENT_FIELDS, type EventKind } from "#lib/schema/given-events.ts";
import { EVENTS_CLOSING, EVENTS_OPENING } from "#lib/story/given/notation.ts";
import { storyUnits } from "#lib/text/turns.ts";
import type { Respondent } from "../strategy.ts";
import { askBetween, onOwnLines } from "./tagged-reply.ts";

export const EVENTS_PROMPT_VERSION = 1;

const MEANINGS: Record<EventKind, string> = {
  enter: "comes into a room, or is said to be in it",
  leave: "goes out",
  in: "where a thing is",
  move: "puts a thing somewhere",
  tell: "says where a thing is; the hearer may be everyone",
  look: "looks into a container",
  label: "a container's label names a thing",
  state: "what a thing is like, or what it becomes",
  miss: "does not perceive the latest of these",
  notice: "does perceive it",
};

/** Each kind of event that stories often turn on, with both a missed and a noticed change. */
const EXAMPLES = [
  {
    story: `Osric and Thandi entered the stable. The harmonica is in the pewter tankard.
      Thandi loves plums. Osric left the stable. Thandi moved the harmonica to the butter churn.
      Osric came back. Thandi told Osric that the harmonica is in the saddlebag.`,
    events: `1: enter(Osric, stable)|1: enter(Thandi, stable)|2: in(harmonica, pewter tankard)
      |4: leave(Osric, stable)|5: move(Thandi, harmonica, butter churn)|6: enter(Osric, stable)
      |7: tell(Thandi, Osric, harmonica, saddlebag)`,
  },
  {
    story: `Wren keeps bees on a hillside. She wants to light her smoker.
      She checks the kindling and finds it dry. While her back is turned, a shower soaks the kindling.
      Wren does not see the shower.`,
    events: "3: state(kindling, dry)|4: state(kindling, soaked)|5: miss(Wren)",
  },
  {
    story: `Idris is a lighthouse keeper. He leaves a lamp burning for the boats.
      A gust blows the lamp out. Idris sees the tower go dark.`,
    events: "2: state(lamp, burning)|3: state(lamp, blown out)|4: notice(Idris)",
  },
  {
    story: `The sealed cask holds sour vinegar. Thandi rolls the cask to her cart.`,
    events: "1: state(cask, holds sour vinegar)|2: miss(Thandi)",
  },
];

function storyTurn(story: string): Message {
  const numbered = storyUnits(story).map(({ text }, index) => `${index + 1}. ${text}`);
  return { role: "user", content: numbered.join("\n") };
}

const FORMS = Object.entries(MEANINGS).map(
  ([kind, meaning]) => `${kind}(${EVENT_FIELDS[kind as EventKind].join(", ")}): ${meaning}`,
);

const PREAMBLE: Message[] = [
  {
    role: "system",
    content: [
      "List the story's events in order, one a line, each after the number of its sentence. Use the story's own words, and only these forms:",
      ...FORMS,
    ].join("\n"),
  },
  ...EXAMPLES.flatMap(({ story, events }) => {
    const lines = onOwnLines(events.split(/\s*\|/));
    return [
      storyTurn(story),
      { role: "assistant", content: `${EVENTS_OPENING}${lines}${EVENTS_CLOSING}\n` },
    ];
  }),
];

/** The model sees no question, so that it cannot write events to suit an answer. */
export async function listEvents(story: string, respondent: Respondent): Promise<Call> {
  const messages = [...PREAMBLE, storyTurn(story)];
  const call = await askBetween(respondent, messages, EVENTS_OPENING, EVENTS_CLOSING);
  return { ...call, listsEvents: true };
}
