import { stems } from "#lib/text/stems.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { CONVENTIONS } from "../conventions.ts";
import type { StoryQuestion } from "../question.ts";
import type { World } from "../world.ts";
import { Cursor } from "./cursor.ts";
import { readTerms, type Term } from "./names.ts";

const TOPIC_LEAD = /\b(?:knows? about|belief on) /i;
const NOW = { kind: "now" } as const;

/** "Does Ann know about the party?", or what somebody thinks of Bo's belief on it. */
export function readTopicQuestion(text: string, world: World): StoryQuestion | null {
  const lead = TOPIC_LEAD.exec(text);
  if (!lead) return null;
  const key = phraseKey(text.slice(lead.index + lead[0].length));
  const topic = world.cast.topics.find((known) => phraseKey(known) === key);
  const cursor = new Cursor(readTerms(text.slice(0, lead.index), world.cast));
  if (topic === undefined || !cursor.take("what does", "does", "did")) return null;
  const thinkers = cursor.takeThinkers();
  cursor.take("about");
  const knower = cursor.takeName("PERSON");
  if (knower === null || !cursor.isDone) return null;
  return { chain: [...thinkers, knower], matter: { kind: "topic", topic }, moment: NOW };
}

/** "Does Ann believe that the apple is peeled?" */
export function readStateQuestion(text: string, world: World): StoryQuestion | null {
  const cursor = new Cursor(readTerms(text, world.cast));
  if (!cursor.take("does", "did")) return null;
  const chain = cursor.takeThinkers();
  const object = cursor.takeName("THING");
  if (chain.length === 0 || object === null) return null;
  const state = closestState(cursor.takeRest(), object, world);
  return state === null ? null : { chain, matter: { kind: "state", object, state }, moment: NOW };
}

/** The question words a result ("has a new battery") where the story words a deed. */
function closestState(terms: Term[], object: string, world: World): string | null {
  const asked = stems(terms.map((term) => term.name ?? term.word).join(" "));
  const places = [...world.cast.containers, ...world.cast.rooms];
  const isOfPlace = terms.length <= 3 && places.includes(terms.at(-1)?.name ?? "");
  if (isOfPlace || asked.length === 0) return null;
  const [best, second] = statesOf(object, world)
    .map((state) => {
      const told = stems(state);
      return { state, shared: asked.filter((stem) => told.includes(stem)).length };
    })
    .sort((one, other) => other.shared - one.shared);
  if (!best || best.shared === second?.shared) return null;
  const isClose =
    CONVENTIONS[world.convention].statesAreParaphrased || best.shared === asked.length;
  const isNegated = asked.includes("not") !== stems(best.state).includes("not");
  return isClose && !isNegated ? best.state : null;
}

function statesOf(object: string, { events }: World): string[] {
  const states = events.flatMap((event) => {
    const deed = event.kind === "tell" ? event.message : event;
    const isDone = deed.kind === "change" || deed.kind === "state";
    return isDone && deed.object === object ? [deed.state] : [];
  });
  return [...new Set(states)];
}
