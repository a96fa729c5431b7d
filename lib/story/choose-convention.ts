import type { ConventionName } from "#lib/schema/convention.ts";
import type { Story, StoryEvent } from "./events.ts";

const HI_TOM_WORDING = /entered the waiting_room|made no movements and stayed/;

const EXPLORE_TOM_WORDING = new RegExp(
  [
    "which is also located in",
    "in its original location",
    "told privately to",
    "told out loud",
    "While this action was happening",
  ].join("|"),
);

const TOMI_WORDING = /\bexited the\b|[a-z]_[a-z]/;

const PLAIN_COMING_OR_GOING = /^\S+ (?:entered|left) the /;

/** From the story's wording alone, so that a gold answer can never steer it. */
export function chooseConvention(story: Story): ConventionName {
  const says = (wording: RegExp): boolean => story.sentences.some((text) => wording.test(text));
  if (says(HI_TOM_WORDING)) return "hi-tom";
  if (says(EXPLORE_TOM_WORDING) || onlyChangesStates(story)) return "explore-tom";
  if (hasTomiPlot(story) && (says(TOMI_WORDING) || situatesEveryContainer(story))) return "tomi";
  return "everyday";
}

function onlyChangesStates({ events, sentences }: Story): boolean {
  const others = events.filter((event) => event.kind !== "change");
  return (
    events[0]?.kind === "enter" &&
    others.length < events.length &&
    others.every((event) => PLAIN_COMING_OR_GOING.test(sentences[event.sentence] ?? ""))
  );
}

/** People come and go one at a time through named rooms, and one thing is placed and moved once. */
function hasTomiPlot({ events }: Story): boolean {
  const count = (kind: StoryEvent["kind"]): number =>
    events.filter((event) => event.kind === kind).length;
  return (
    count("contain") === 1 &&
    count("move") === 1 &&
    count("enter") + count("be") > 1 &&
    events.every(fitsTomi)
  );
}

function fitsTomi(event: StoryEvent): boolean {
  if (event.notedIn.length + event.secretWatchers.length + event.distracted.length > 0)
    return false;
  if (event.kind === "enter" || event.kind === "leave" || event.kind === "be") {
    return event.who.length === 1 && event.room !== null;
  }
  return ["contain", "situate", "move", "aside"].includes(event.kind);
}

/** The corrected and the paraphrased ToMi give each container's room a sentence of its own. */
function situatesEveryContainer({ events }: Story): boolean {
  return events.every((event, index) => {
    if (event.kind !== "contain" && event.kind !== "move") return true;
    return events
      .slice(index + 1)
      .some(
        (later) =>
          later.kind === "situate" &&
          later.thing === event.container &&
          later.sentence > event.sentence,
      );
  });
}
