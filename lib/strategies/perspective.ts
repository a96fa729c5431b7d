import type { Message } from "#lib/schema/call.ts";
import { orderFromWording } from "#lib/story/questions/order.ts";
import { actorOf } from "#lib/text/actor.ts";
import { bareQuestion, isWholePrompt } from "#lib/trace/item-keys.ts";
import { askBetween, onOwnLines, textBetween } from "./prompts/tagged-reply.ts";
import type { Strategy } from "./strategy.ts";
import { think } from "./think.ts";

const OPENING = "<output>";
const CLOSING = "</output>";

function filterTurn(story: string, person: string): Message {
  return { role: "user", content: `Story:\n${story}\n\nWhat did ${person} perceive?` };
}

const SEEN = [
  "Osric and Thandi entered the stable.",
  "The harmonica is in the pewter tankard.",
  "Osric left the stable.",
];
const EXAMPLE = [...SEEN, "Thandi moved the harmonica to the butter churn."];

/** One story through two people's eyes, so that neither keeping all nor dropping the end is taught. */
const PREAMBLE: Message[] = [
  {
    role: "system",
    content: `Copy the sentences of the story that the person saw, heard or did, one a line and in order. Leave out whatever they did not perceive. Reply in exactly this form:\n${OPENING}the sentences${CLOSING}`,
  },
  filterTurn(EXAMPLE.join("\n"), "Thandi"),
  { role: "assistant", content: `${OPENING}${onOwnLines(EXAMPLE)}${CLOSING}\n` },
  filterTurn(EXAMPLE.join("\n"), "Osric"),
  { role: "assistant", content: `${OPENING}${onOwnLines(SEEN)}${CLOSING}\n` },
];

/** After Wilf et al. 2023, "Think Twice". The second call never sees the whole story. */
export const perspective: Strategy = {
  name: "perspective",
  title: "Take the perspective",
  description:
    "The model cuts the story down to what the character perceived, then answers from that.",
  promptVersion: 1,
  async ask(item, respondent) {
    const question = bareQuestion(item.question);
    if (isWholePrompt(item) || orderFromWording(question) === 0) return think.ask(item, respondent);
    const person = actorOf(question) ?? `the person asked about in "${question}"`;
    const messages = [...PREAMBLE, filterTurn(item.story, person)];
    const filtering = await askBetween(respondent, messages, OPENING, CLOSING);
    const story = textBetween(filtering.output, OPENING, CLOSING);
    return [filtering, ...(await think.ask({ ...item, story }, respondent))];
  },
};
