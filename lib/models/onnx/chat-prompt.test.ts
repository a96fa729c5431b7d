import { PreTrainedTokenizer } from "@huggingface/transformers";
import { expect, it } from "vitest";
import { chatPrompt } from "./chat-prompt.ts";

const TURNS = "{% for turn in messages %}[{{ turn.role }}] {{ turn.content }}\n{% endfor %}[model]";
const MESSAGES = [
  { role: "system", content: "Be brief." },
  { role: "user", content: "Where?" },
];
const CHAT = "[system] Be brief.\n[user] Where?\n[model]";

function promptWith(template: string, prefill: string | null) {
  const unused = { decoder: null, normalizer: null, pre_tokenizer: null, post_processor: null };
  const words = { ...unused, added_tokens: [], model: { type: "BPE", vocab: {}, merges: [] } };
  const tokenizer = new PreTrainedTokenizer(words, { chat_template: template });
  return chatPrompt(tokenizer, { messages: MESSAGES, prefill });
}

it("ends with the start of the reply", () => {
  expect(promptWith(TURNS, "<answer>")).toEqual({ text: `${CHAT}<answer>`, prefill: "<answer>" });
});

it("gives the instructions to the user's turn where a template refuses a system turn", () => {
  const refusal =
    "{% if messages[0].role == 'system' %}{{ raise_exception('System role not supported') }}{% endif %}";
  expect(promptWith(refusal + TURNS, null).text).toBe("[user] Be brief.\n\nWhere?\n[model]");
});

it("opens the reply once where a template opens the reasoning by itself", () => {
  const thinks = `${TURNS}{{ '<think>\\n' }}`;
  expect(promptWith(thinks, "<think>").text).toBe(`${CHAT}<think>`);
  expect(promptWith(thinks, "<answer>").text).toBe(`${CHAT}<answer>`);
  expect(promptWith(thinks, null)).toEqual({ text: `${CHAT}<think>\n`, prefill: "<think>\n" });
});
