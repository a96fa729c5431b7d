import type { Message } from "#lib/schema/call.ts";
import { chatOf } from "./chat-markup.ts";
import { namesIn } from "./episodes.ts";
import { type PromptParts, splitPrompt } from "./split-prompt.ts";

/** Far past any story. Longer messages are documents or code, and are kept whole. */
const MAX_SPLIT_LENGTH = 100_000;
const SETS_SCENE = /\b(?:entered|were|are)\b.{0,200}\b(?:is|was|are|were) in\b/s;

/**
 * The story and the question inside a prompt. Where the two cannot be told apart, the story is the
 * whole of the user's last message and the question is empty.
 */
export function itemOfPrompt(prompt: string | Message[]): PromptParts {
  const told = chatOf(prompt).messages.filter(
    ({ role }) => role !== "assistant" && role !== "tool",
  );
  const whole = (told.findLast(({ role }) => role === "user") ?? told.at(-1))?.content ?? "";
  let asked: PromptParts | null = null;
  let story = "";
  for (const { role, content } of told.toReversed()) {
    if (content.length > MAX_SPLIT_LENGTH) break;
    const parts = splitPrompt(content);
    if (parts.question !== "" && role === "user") asked ??= parts;
    if (!asked || parts.story === "" || (role !== "user" && !tellsStory(content, parts.story))) {
      continue;
    }
    if (story !== "" && (role !== "user" || !goesOnFrom(parts.story, story))) break;
    story = story === "" ? parts.story : `${parts.story}\n${story}`;
  }
  if (asked && story !== "") return { ...asked, story };
  return { story: whole, question: "", choices: asked?.choices ?? null };
}

/** A later turn adds to a story if it is about the same people, and does not set a scene anew. */
function goesOnFrom(earlier: string, later: string): boolean {
  const people = new Set(namesIn(earlier));
  const [first = ""] = namesIn(later);
  return people.has(first) && !SETS_SCENE.test(later);
}

/** A system message mostly describes the task, so it counts only where it says that it has a story. */
function tellsStory(content: string, story: string): boolean {
  const lead = content.slice(0, content.indexOf(story));
  return (
    /\b(?:story|context|passage|scenario)\b/i.test(lead) || (lead === "" && !/\byou/i.test(story))
  );
}
