import type { Call } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { beliefQuestionOf } from "./prompts/belief-question.ts";
import type { Strategy } from "./strategy.ts";
import { think } from "./think.ts";

/** Without choices, the model's own words; with them, the one that it chose, never a bare letter. */
function answerIn(calls: Call[], item: Omit<Item, "answer">): string | null {
  const about = { answer: null, model: null, strategy: null, sourceId: null, metadata: {} };
  const { modelAnswer, answerSpan } = checkRow({ ...item, ...about, calls });
  return item.choices ? modelAnswer : (answerSpan?.text ?? modelAnswer);
}

/** After the mental state reminder of Gu et al. 2024, "SimpleToM". A wrong belief is restated too. */
export const remind: Strategy = {
  name: "remind",
  title: "Remind of the belief",
  description:
    "The model says what the character believes, and is reminded of it when asked what they do.",
  promptVersion: 1,
  async ask(item, respondent) {
    const asked = beliefQuestionOf(item);
    if (!asked) return think.ask(item, respondent);
    const belief = { story: item.story, ...asked };
    const first = await think.ask(belief, respondent);
    const answer = answerIn(first, belief);
    const reminder = `\n\nYou were asked: ${asked.question}\nYou answered: ${answer}`;
    const story = answer === null ? item.story : item.story + reminder;
    return [...first, ...(await think.ask({ ...item, story }, respondent))];
  },
};
