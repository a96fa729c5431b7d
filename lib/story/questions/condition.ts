// Questions on the state that a thing is in, which only given events tell of.
import { bestFit, stems } from "#lib/text/stems.ts";
import type { Story } from "../events.ts";
import type { StoryQuestion } from "../question.ts";
import { readTerms } from "./names.ts";
import { orderFromWording } from "./order.ts";

const ASKS_AWARENESS = /^(?:is|does|did|was) .{1,60}?\b(?:aware|know|reali[sz]e)\b/i;
const ASKS_FURTHER = /^(?: of| about)? (?:who|whom|what|when|where|which|why|how)\b/i;
const ASKS_BELIEF = /^(?:what )?(?:does|did) .{1,60}?\b(?:believe|think)\b/i;

/** Each state that a thing is said to be in, once and in order. */
export function conditionsOf(object: string, { events }: Story): string[] {
  const states = events.flatMap((event) =>
    event.kind === "become" && event.object === object ? [event.state] : [],
  );
  return [...new Set(states)];
}

/** The state that a clause says, in at least half of that state's words. */
function stateAsked(clause: string, states: string[]): string | null {
  const state = ASKS_FURTHER.test(clause) ? undefined : states[bestFit(clause, states) ?? -1];
  if (state === undefined) return null;
  const [said, wanted] = [stems(clause), stems(state)];
  return 2 * wanted.filter((stem) => said.includes(stem)).length >= wanted.length ? state : null;
}

/** "Does Ann believe the pot is full or empty?", or "Is Ann aware that it has a hole?" */
export function readConditionQuestion(text: string, story: Story): StoryQuestion | null {
  const changing = story.cast.objects.filter((object) => conditionsOf(object, story).length > 0);
  const described = changing.map((object) => [object, ...conditionsOf(object, story)].join(" "));
  const affirmed = (phrase: string): string => phrase.replace(/\bnot\b/g, "");
  const object = changing[bestFit(affirmed(text), described.map(affirmed)) ?? -1];
  const awareness = ASKS_AWARENESS.exec(text);
  const [lead] = awareness ?? ASKS_BELIEF.exec(text) ?? [];
  if (object === undefined || lead === undefined || orderFromWording(text) !== 1) return null;
  const chain = readTerms(lead, story.cast).flatMap(({ word, name }) =>
    word === "PERSON" && name ? [name] : [],
  );
  if (chain.length !== 1) return null;
  const question = {
    chain,
    matter: { kind: "condition", object },
    moment: { kind: "now" },
  } as const;
  if (!awareness) return question;
  const value = stateAsked(text.slice(lead.length), conditionsOf(object, story));
  return value === null ? null : { ...question, test: { kind: "knows", value } };
}

/** The option that words one of a thing's states. `null` if another state fits it as well. */
export function optionFor(state: string, states: string[], options: string[]): string | null {
  const fit = bestFit(state, options);
  const rivals = states.filter((other) => other !== state).map((other) => bestFit(other, options));
  if (fit !== null) return rivals.includes(fit) ? null : (options[fit] ?? null);
  // Of two states and two options, wording that matches one pair settles the other.
  const [taken = null] = rivals;
  const isSettled = options.length === 2 && rivals.length === 1 && taken !== null;
  return isSettled ? (options[1 - taken] ?? null) : null;
}
