// Yes/no questions on where a thing is: what was seen, is known or thought, and what is done about it.
import { wordSet } from "#lib/text/tokens.ts";
import type { Story, StoryEvent } from "../events.ts";
import { actorsOf } from "../events.ts";
import type { Chain, Matter, StoryQuestion, Test } from "../question.ts";
import { Cursor, LOOKING } from "./cursor.ts";
import { readTerms, withoutFillers } from "./names.ts";
import { isMisowned, withoutPronouns } from "./where.ts";

const SEEING = wordSet("see seen watch notice witness observe");
const MOVING = wordSet(`move moved moving put putting place placed placing hide hiding transfer
  transferred`);
const KNOWING = ["know", "knows", "aware", "realise", "realize"];

const OPENER = /^(?:does|do|did|will|would|is|are|has) /i;
const SENSIBLE = "(?:reasonable|sensible|rational|make sense)";
const GIVEN = String.raw`(?:,? (?:given|in view of|based on) what (?<knower>[^,?]{1,40}) (?:knows?|knew|believes?|has seen))?\??$`;
/** "Ann looks in the box. Is that reasonable?" and "Is it reasonable for Ann to look in the box?" */
const JUDGEMENTS = [
  new RegExp(
    String.raw`^(?<deed>[^.?]{1,200})\. (?:is|was|does) (?:that|this) ${SENSIBLE}${GIVEN}`,
    "i",
  ),
  new RegExp(`^(?:is|does|would) it (?:be )?${SENSIBLE} for (?<deed>[^.?]{1,200}?)${GIVEN}`, "i"),
];

type Reader = (cursor: Cursor, chain: Chain, story: Story) => StoryQuestion | null;

export function readWhetherQuestion(text: string, story: Story): StoryQuestion | null {
  const judged = JUDGEMENTS.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (judged?.deed) {
    const question = readWith(readSearch, judged.deed, story);
    const isOwnView =
      /^(?:s?he|they)$/.test(judged.knower ?? "they") || judged.knower === question?.chain[0];
    return isOwnView && question?.chain.length === 1 ? question : null;
  }
  if (!OPENER.test(text)) return null;
  const readers = /^(?:did|has) /i.test(text)
    ? [readPerception, readLookInside]
    : [readSearch, readKnowledge, readThought];
  return readers.map((read) => readWith(read, text, story)).find(Boolean) ?? null;
}

function readWith(read: Reader, text: string, story: Story): StoryQuestion | null {
  const terms = readTerms(text.replace(OPENER, ""), story.cast);
  if (terms.some((term) => isMisowned(term, story))) return null;
  // "Does Ann think that it was in the box?" does not say when.
  if (terms.some(({ word }) => word === "was" || word === "were")) return null;
  const cursor = new Cursor(withoutPronouns(withoutFillers(terms), null, story.cast));
  const question = read(cursor, cursor.takeThinkers(), story);
  return cursor.isDone ? question : null;
}

function asking(chain: Chain, matter: Matter, test: Test): StoryQuestion {
  return { chain, matter, moment: { kind: "now" }, test };
}

/** A thing and a container in either order. A labelled container is asked about by its contents. */
function takePlacing(
  cursor: Cursor,
  { cast, events }: Story,
): { matter: Matter; value: string } | null {
  const names = [0, 1].map(() => {
    cursor.take("for", "inside", "into", "there", "contains", "holds");
    return cursor.takeName("THING");
  });
  const container = cast.containers.find((it) => names.includes(it));
  const [onlyThing] = cast.objects.length === 1 && names[1] === null ? cast.objects : [];
  const thing = cast.objects.find((it) => names.includes(it)) ?? onlyThing;
  if (container === undefined || thing === undefined) return null;
  const isLabelled = events.some((it) => it.kind === "label" && it.container === container);
  const isMoved = events.some((it) => it.kind === "move" && it.object === thing);
  return isLabelled && !isMoved
    ? { matter: { kind: "contents", container }, value: thing }
    : { matter: { kind: "container", thing }, value: container };
}

/** "Does Ann think that the key is in the box?", and with no thinker "Is the key in the box?" */
function readThought(cursor: Cursor, chain: Chain, story: Story): StoryQuestion | null {
  if (chain.length > 0) cursor.take("find");
  const namesBoth = [0, 1, 2, 3].filter((ahead) => cursor.peek(ahead) === "THING").length === 2;
  const placing = namesBoth ? takePlacing(cursor, story) : null;
  return placing && asking(chain, placing.matter, { kind: "believes", value: placing.value });
}

/** "Will Ann look for the key in the box?" */
function readSearch(cursor: Cursor, thinkers: Chain, story: Story): StoryQuestion | null {
  const seeker = cursor.takeName("PERSON");
  cursor.take("first");
  if (seeker === null || !cursor.takeOneOf(LOOKING)) return null;
  const placing = takePlacing(cursor, story);
  cursor.take("first");
  const chain = [...thinkers, seeker];
  return placing && asking(chain, placing.matter, { kind: "believes", value: placing.value });
}

/** "Does Ann know where the key is?", "... what is in the tin?", "... that it is in the jar?" */
function readKnowledge(cursor: Cursor, thinkers: Chain, story: Story): StoryQuestion | null {
  const knower = cursor.takeName("PERSON");
  if (knower === null || knower === thinkers.at(-1) || !cursor.take(...KNOWING)) return null;
  const chain = [...thinkers, knower];
  const knows = (matter: Matter, value: string | null): StoryQuestion =>
    asking(chain, matter, { kind: "knows", value });
  if (cursor.take("where")) {
    const thing = cursor.takeName("THING");
    return thing === null ? null : knows({ kind: "place", thing }, null);
  }
  if (cursor.take("what inside", "what")) {
    const container = cursor.takeName("THING") ?? "";
    return story.cast.containers.includes(container)
      ? knows({ kind: "contents", container }, null)
      : null;
  }
  const placing = takePlacing(cursor, story);
  return placing && knows(placing.matter, placing.value);
}

function eventsWhere({ events }: Story, isMeant: (event: StoryEvent) => boolean): number[] {
  return events.flatMap((event, index) => (isMeant(event) ? index : []));
}

/** "Did Ann see Bo move the key to the jar?", "Did Ann hear Bo say that it is in the jar?" */
function readPerception(cursor: Cursor, thinkers: Chain, story: Story): StoryQuestion | null {
  const witness = cursor.takeName("PERSON");
  const hears = cursor.take("hear");
  if (witness === null || thinkers.length > 0 || !(hears || cursor.takeOneOf(SEEING))) return null;
  const actor = cursor.takeName("PERSON");
  const passive = actor === null ? cursor.takeName("THING") : null;
  cursor.take("being", "get");
  if (!(hears ? cursor.take("say") : cursor.takeOneOf(MOVING))) return null;
  const thing = passive ?? cursor.takeName("THING");
  cursor.take("into", "inside");
  const container = cursor.takeName("THING");
  const placings = eventsWhere(story, (event) => {
    const deed = event.kind === "tell" ? event.message : event;
    if (deed.kind !== (hears ? "container" : "move") || !("object" in deed)) return false;
    const isThere = container === null || ("container" in deed && deed.container === container);
    return deed.object === thing && isThere && (actor === null || actorsOf(event).includes(actor));
  });
  // Where no place is named, putting a thing away at the start is not what "moved" means.
  const start = story.events.findIndex((event) => "object" in event && event.object === thing);
  const events = placings.length > 1 ? placings.filter((index) => index !== start) : placings;
  if (thing === null || events.length !== 1) return null;
  return asking([witness], { kind: "place", thing }, { kind: "perceives", events });
}

/** "Did Ann look inside the tin?" */
function readLookInside(cursor: Cursor, thinkers: Chain, story: Story): StoryQuestion | null {
  const looker = cursor.takeName("PERSON");
  if (looker === null || thinkers.length > 0) return null;
  if (!cursor.take("look inside", "look into", "looked inside", "looked into")) return null;
  const container = cursor.takeName("THING") ?? "";
  if (!story.cast.containers.includes(container)) return null;
  const isHandled = story.events.some((it) => it.kind === "move" && it.container === container);
  if (isHandled || story.seeThrough?.includes(container)) return null;
  const events = eventsWhere(
    story,
    (event) => event.kind === "inspect" && event.who === looker && event.container === container,
  );
  return asking([looker], { kind: "contents", container }, { kind: "perceives", events });
}
