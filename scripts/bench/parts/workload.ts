import { AutoTokenizer } from "@huggingface/transformers";
import type { Message } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import { trainingPrompt } from "#lib/strategies/trainable.ts";
import type { App } from "#lib/testing/app.ts";
import { TEST_MODEL } from "#lib/testing/test-model.ts";

export const SOURCE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
export const NEW_TOKENS = 64;
export const QUESTIONS_PER_STORY = 5;
const STORIES = { warmUp: 4, timed: 8 };

/** The same prompts as chats and as plain text. Every runner starts with those that are not timed. */
export type Workload = Record<keyof typeof STORIES, { chats: Message[][]; texts: string[] }>;

export interface Answers {
  seconds: number;
  outputs: string[];
}

function chatOf({ story, question }: Item): Message[] {
  return trainingPrompt("think", { story, question, choices: null }, "full").messages;
}

export async function makeWorkload(app: App): Promise<Workload> {
  const count = String(STORIES.warmUp + STORIES.timed);
  const rows: Item[] = await app.records("generate", "--stories", count, "--no-twins");
  const stories = [...new Set(rows.map(({ story }) => story))];
  const items = stories.flatMap((story) =>
    rows.filter((row) => row.story === story).slice(0, QUESTIONS_PER_STORY),
  );
  const tokenizer = await AutoTokenizer.from_pretrained(TEST_MODEL);
  const options = { tokenize: false, add_generation_prompt: true } as const;
  const all = items.map(chatOf);
  const part = (chats: Message[][]) => ({
    chats,
    texts: chats.map((chat) => tokenizer.apply_chat_template(chat, options) as string),
  });
  const split = STORIES.warmUp * QUESTIONS_PER_STORY;
  return { warmUp: part(all.slice(0, split)), timed: part(all.slice(split)) };
}

export async function timeAnswers(answer: () => Promise<string[]>): Promise<Answers> {
  const start = performance.now();
  const outputs = await answer();
  return { seconds: (performance.now() - start) / 1000, outputs };
}
