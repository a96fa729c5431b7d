import type { Call, Message } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import type { Respondent } from "../strategy.ts";
import { WORKED_EXAMPLES } from "./examples.ts";
import { askBetween, onOwnLines, questionTurn, textBetween } from "./tagged-reply.ts";

const OPENING = "<candidates>";
const CLOSING = "</candidates>";
const MOST_PROPOSED = 6;
const EXAMPLE_CANDIDATES = [
  ["copper kettle", "violin case"],
  ["pewter tankard", "butter churn"],
];

const PREAMBLE: Message[] = [
  {
    role: "system",
    content: `Do not answer the question. List every answer that somebody might give, right or wrong, one a line and in a few words. Reply in exactly this form:\n${OPENING}the answers${CLOSING}`,
  },
  ...WORKED_EXAMPLES.flatMap(({ story, question }, index) => [
    questionTurn({ story: story.join("\n"), question, choices: null }),
    {
      role: "assistant",
      content: `${OPENING}${onOwnLines(EXAMPLE_CANDIDATES[index] ?? [])}${CLOSING}\n`,
    },
  ]),
];

/** For a question that offers no choices. */
export async function proposeCandidates(
  { story, question }: Pick<Item, "story" | "question">,
  respondent: Respondent,
): Promise<{ call: Call; candidates: string[] }> {
  const messages = [...PREAMBLE, questionTurn({ story, question, choices: null })];
  const call = await askBetween(respondent, messages, OPENING, CLOSING);
  const listed = textBetween(call.output, OPENING, CLOSING)
    .split("\n")
    .map((line) => line.replace(/^\s*(?:[-*]|\d+[.)])\s/, "").trim())
    .filter((line) => line !== "");
  const distinct = new Map(listed.map((line) => [phraseKey(line), line]));
  return { call, candidates: [...distinct.values()].slice(0, MOST_PROPOSED) };
}
