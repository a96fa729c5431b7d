// Reasoning from inside the mind of somebody who overlooks a secret watcher, or a distracted one.
import type { StoryEvent } from "#lib/story/events.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import type { Finding, Statement } from "../statement.ts";
import { checkPlacing } from "./check-beliefs.ts";
import type { Retelling } from "./retelling.ts";

const VIEWPOINT = "perspective|point of view|viewpoint|as far as|assum|in \\w{1,30}['’]s mind";
const HIDDEN = "watch|secret|spy|spied|peek|distract|unaware|not know|n['’]t know";
const CUE = new RegExp(`${VIEWPOINT}|${HIDDEN}`, "i");

function deceives(event: StoryEvent, person: string): boolean {
  const isUnnoticed = event.distracted.includes(person) && !event.knownToMiss?.includes(person);
  return isUnnoticed || event.secretWatchers.includes(person);
}

/** Appearances deceive in the story, and the trace shows that it tells them from the facts. */
export function speaksOfAppearances(
  texts: string[],
  { events }: World,
  question: StoryQuestion | null,
): boolean {
  const inner = question?.chain.slice(1) ?? [];
  const isDeceptive = inner.some((person) => events.some((event) => deceives(event, person)));
  return isDeceptive && texts.some((text) => CUE.test(text));
}

/** A claim that is false in fact, if it is what the person asked about takes to be so. */
export function asItSeems(story: Retelling, said: Statement, inFact: Finding): Finding | null {
  const [viewer, ...inner] = story.question?.chain ?? [];
  const [person = ""] = said.who;
  if (!story.allowsAppearances || viewer === undefined || !inner.includes(person)) return null;
  if (said.kind === "belief" || said.kind === "action") {
    const seeming = checkPlacing(story, { ...said, inner: [person, ...said.inner] }, viewer);
    return seeming.holds ? seeming : null;
  }
  const isDeceived = inFact.events.some((index) => deceives(story.event(index), person));
  if (said.kind !== "witness" || !isDeceived) return null;
  return { ...inFact, holds: true, reason: `so it seems to ${viewer}, though ${inFact.reason}` };
}
