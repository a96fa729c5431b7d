import type { Message } from "#lib/schema/call.ts";

export interface Chat {
  messages: Message[];
  /** The start of the reply, where the prompt supplies one. */
  prefill: string | null;
}

const ROLE = "(system|developer|user|human|assistant|model)";

/** Each matches the start of a turn and captures its role. */
const TURN_STARTS = [
  String.raw`<\|im_start\|>${ROLE}(?:<\|im_sep\|>)?`,
  String.raw`<\|start_header_id\|>${ROLE}<\|end_header_id\|>`,
  String.raw`<\|start\|>${ROLE}(?:<\|message\|>)?`,
  `<start_of_turn>${ROLE}`,
  `<[|｜]${ROLE}[|｜]>`,
  // Trainers log prompts without special tokens, which leaves the roles as bare words.
  String.raw`(?:^|(?<=[\n.?!>)]))${ROLE}(?:\r?\n|$)`,
  // DeepSeek-R1's template, and those that follow it.
  String.raw`(?:^|(?<=\n|[.?!>] ))${ROLE}: ?`,
].map((pattern) => new RegExp(pattern, "gi"));

const TURN_END = /<\|(?:im_end|eot_id|end|endoftext)\|>|<end_of_turn>|<｜end▁of▁sentence｜>|<\/s>/g;
const TEXT_START = /^\s*(?:<s>|<bos>|<\|begin_of_text\|>|<｜begin▁of▁sentence｜>)/;

/** The turns of a prompt that a chat template has already been applied to. */
export function readChatMarkup(prompt: string): Chat | null {
  const text = withInstructionTurns(prompt.replace(TEXT_START, ""));
  for (const pattern of TURN_STARTS) {
    const starts = [...text.matchAll(pattern)];
    const turns = starts.map((start, index) => ({
      role: roleOf(start[1] ?? ""),
      content: text
        .slice(start.index + start[0].length, starts[index + 1]?.index)
        .replace(TURN_END, "")
        .trim(),
    }));
    if (!turns.some(({ role }) => role === "user")) continue;
    const lead = text.slice(0, starts[0]?.index).trim();
    const messages = lead === "" ? turns : [{ role: "system", content: lead }, ...turns];
    const opening = messages.at(-1)?.role === "assistant" ? messages.pop() : undefined;
    return { messages, prefill: opening?.content || null };
  }
  return null;
}

/** Llama 2 and Mistral name no roles. */
function withInstructionTurns(text: string): string {
  if (!text.trimStart().startsWith("[INST]")) return text;
  return text
    .replace(/\[INST\]\s*<<SYS>>/, "<|system|>")
    .replace(/\[INST\]|<<\/SYS>>/g, "<|user|>")
    .replaceAll("[/INST]", "<|assistant|>");
}

function roleOf(word: string): string {
  const role = word.toLowerCase();
  if (role === "human") return "user";
  return role === "model" ? "assistant" : role;
}

/** A prompt as turns, whether it is given as such, in chat markup, or as plain text. */
export function chatOf(prompt: string | Message[]): Chat {
  const messages = typeof prompt === "string" ? [{ role: "user", content: prompt }] : prompt;
  const [only] = messages;
  const marked = only && messages.length === 1 ? readChatMarkup(only.content) : null;
  return marked ?? { messages, prefill: null };
}
