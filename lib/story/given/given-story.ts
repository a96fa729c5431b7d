import type { EventLine } from "#lib/schema/given-events.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { castOf } from "../cast-of.ts";
import type { Action, Story, StoryEvent } from "../events.ts";
import { actorsOf, eventOf } from "../events.ts";

const EVERYBODY = /^(?:every(?:one|body)|all)$/i;
/** The events that `miss` and `notice` can be about. */
const NEWS: StoryEvent["kind"][] = ["contain", "move", "tell", "become"];

/** "The Tin Box" and "tin_box" become whichever came first, without its article. */
function withOneSpelling(lines: EventLine[]): EventLine[] {
  const spellings = new Map<string, string>();
  function spell(name: string): string {
    const spelling = spellings.get(phraseKey(name)) ?? name.replace(/^(?:the|an?) /i, "");
    spellings.set(phraseKey(name), spelling);
    return spelling;
  }
  return lines.map((line) => ({ ...line, names: line.names.map(spell) }));
}

function actionOf({ kind, names }: EventLine, rooms: Set<string | undefined>): Action | null {
  const [first = "", second = "", third = "", fourth = ""] = names;
  switch (kind) {
    case "enter":
    case "leave":
      return { kind, who: first.split(" and "), room: second || null };
    case "in":
      return rooms.has(second)
        ? { kind: "situate", thing: first, room: second }
        : { kind: "contain", object: first, container: second };
    case "move":
      return rooms.has(third)
        ? { kind: "carry", who: first, object: second, room: third }
        : { kind, who: first, object: second, container: third };
    case "tell": {
      const to = EVERYBODY.test(second) ? null : second.split(" and ");
      return {
        kind,
        who: first,
        to,
        message: { kind: "container", object: third, container: fourth },
      };
    }
    case "look":
      return { kind: "inspect", who: first, container: second };
    case "label":
      return { kind, container: first, contents: second };
    case "state":
      return { kind: "become", object: first, state: second };
    default:
      return null;
  }
}

/** Says who missed or noticed the latest news, and that the others know as much. */
function noteOn(events: StoryEvent[], { kind, names: [person = ""], sentence }: EventLine): void {
  const news = events.findLast((event) => NEWS.includes(event.kind));
  if (!events.some((event) => actorsOf(event).includes(person))) {
    events.unshift(eventOf({ kind: "be", who: [person], room: null }, 0));
  }
  if (!news) return;
  const listing = (people: string[], isListed: boolean): string[] => {
    const others = people.filter((other) => other !== person);
    return isListed ? [...others, person] : others;
  };
  news.distracted = listing(news.distracted, kind === "miss");
  news.secretWatchers = listing(news.secretWatchers, kind === "notice");
  news.knownToMiss = news.distracted;
  news.knownToWatch = news.secretWatchers;
  if (sentence !== news.sentence) news.notedIn.push(sentence);
}

/** The story that a model's or a person's events tell. They are played in their sentences' order. */
export function givenStory(sentences: string[], given: EventLine[]): Story {
  const lines = withOneSpelling(given.toSorted((a, b) => a.sentence - b.sentence));
  const comings = lines.filter(({ kind }) => kind === "enter" || kind === "leave");
  const rooms = new Set(comings.map(({ names }) => names[1]));
  const events: StoryEvent[] = [];
  for (const line of lines) {
    const action = actionOf(line, rooms);
    if (action) events.push(eventOf(action, line.sentence));
    else noteOn(events, line);
  }
  return { sentences, cast: castOf(events), events };
}
