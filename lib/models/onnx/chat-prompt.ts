import type { PreTrainedTokenizer } from "@huggingface/transformers";
import type { GenerationRequest } from "#lib/models/model.ts";
import type { Message } from "#lib/schema/call.ts";

/** The templates of reasoning models, such as DeepSeek-R1's, start the reply themselves. */
const OPENED_REASONING = /<think>\s*$/;

export interface ChatPrompt {
  text: string;
  /** The end of `text` that belongs to the reply. */
  prefill: string | null;
}

/** A reply is started once: by the request if it has a prefill, and otherwise by the template. */
export function chatPrompt(
  tokenizer: PreTrainedTokenizer,
  { messages, prefill }: Pick<GenerationRequest, "messages" | "prefill">,
): ChatPrompt {
  const chat = render(tokenizer, messages);
  const start = prefill ?? OPENED_REASONING.exec(chat)?.[0] ?? null;
  return { text: chat.replace(OPENED_REASONING, "") + (start ?? ""), prefill: start };
}

/** Some templates, such as Gemma 2's, raise an error at a system turn. */
function render(tokenizer: PreTrainedTokenizer, messages: Message[]): string {
  const options = { tokenize: false, add_generation_prompt: true } as const;
  try {
    return tokenizer.apply_chat_template(messages, options) as string;
  } catch (error) {
    const [system, user, ...rest] = messages;
    if (system?.role !== "system" || user?.role !== "user") throw error;
    const both = { role: "user", content: `${system.content}\n\n${user.content}` };
    return render(tokenizer, [both, ...rest]);
  }
}
