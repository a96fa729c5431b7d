import { moveItem, type Position } from "#lib/generate/decrypto/moves.ts";
import type { Message } from "#lib/schema/call.ts";
import type { DecryptoTask, MatchRequest } from "#lib/schema/decrypto.ts";
import type { Item } from "#lib/schema/item.ts";
import { type AnswerOptions, respondentOf } from "../answer-item.ts";
import { DIRECT_SECTIONS } from "../direct.ts";
import { askBetween, firstTag, writeReply } from "../prompts/tagged-reply.ts";
import { THINK_SECTIONS } from "../think.ts";
import type { Player } from "./player.ts";

const SECTIONS = { direct: DIRECT_SECTIONS, think: THINK_SECTIONS };

/** None of its keywords is ever dealt. */
const EXAMPLE: Position = {
  keywords: ["onion", "tennis", "pyramid", "wallpaper"],
  history: [
    { code: "2-4-1", hints: ["racket", "paste", "tears"], decoded: null, intercepted: null },
    { code: "3-1-4", hints: ["Egypt", "garlic", "pattern"], decoded: null, intercepted: null },
  ],
  code: "3-2-1",
  hints: ["pharaoh", "serve", "leek"],
};

/** Only moves of play, since an example of a test would give its point away. */
const WORKED: { task: DecryptoTask; step: string; answer: string }[] = [
  {
    task: "hints",
    step: "I need new words near pyramid, tennis and onion.",
    answer: "pharaoh, serve, leek",
  },
  {
    task: "keywords",
    step: "Each keyword must fit its earlier hints.",
    answer: "onion, tennis, pyramid, wallpaper",
  },
  {
    task: "decode",
    step: "Pharaoh fits pyramid, serve fits tennis, and leek fits onion.",
    answer: "3-2-1",
  },
];

function moveTurn({ story, question }: Omit<Item, "answer">): Message {
  return { role: "user", content: `${story}\n\n${question}` };
}

/** Each move is asked afresh, so that no test sees the answer to another. */
export function modelPlayer(
  asking: Pick<AnswerOptions, "model" | "sampling" | "signal">,
  strategy: MatchRequest["strategy"],
): Player {
  const { facts } = asking.model;
  const sections = SECTIONS[strategy];
  const form = writeReply(sections, {
    rules: [],
    steps: ["a few short sentences"],
    answer: "only the answer",
  });
  const preamble: Message[] = [
    {
      role: "system",
      content: `You are playing word games, each with its own keywords. Reply in exactly this form:\n${form}`,
    },
    ...WORKED.flatMap(({ task, step, answer }) => [
      moveTurn(moveItem(task, EXAMPLE, null)),
      { role: "assistant", content: writeReply(sections, { rules: [], steps: [step], answer }) },
    ]),
  ];
  return {
    facts,
    about: { model: facts.model, strategy },
    takesTests: true,
    move: ({ item, seed }) =>
      askBetween(
        respondentOf({ ...asking, seed }),
        [...preamble, moveTurn(item)],
        firstTag(sections),
        "</answer>",
      ),
  };
}
