import type { Action, Message } from "#lib/story/events.ts";

/** Who missed or secretly saw the event before. */
type Witnesses = { kind: "witnesses"; secretWatchers: string[]; distracted: string[] };
export type Statement = Action | Witnesses;

const NAME_WORD = String.raw`(?!The )\p{Lu}[\p{L}\p{M}\d'’-]{0,30}`;
export const NAME = `${NAME_WORD}(?: ${NAME_WORD}){0,2}`;
const NAME_JOINER = ", and | and |, ";
const NAMES = `${NAME}(?:(?:${NAME_JOINER})${NAME}){0,30}`;

const WORD = String.raw`(?:[\p{Ll}\d_-]|\p{Lu}{2})[\p{L}\p{M}\d_'’-]{0,40}`;
/** ToMi and Hi-ToM join a name's words with underscores; copies of them use spaces. */
const ONE_WORD = `(?:t - )?${WORD}`;
const LINKING_WORD = [
  "and|or|but|so|as|while|when|before|after|that|which|is|was|not",
  "to|in|into|on|from|with|without|at|for|by|through|under|behind|near",
  "again|now|too|then|later|earlier|yesterday|unseen|unnoticed|back(?! [a-z])",
  "[a-z]+(?<!supp|fami|assemb|jel|be|f|li)ly",
].join("|");
const PLAIN_WORD = `(?!(?:${LINKING_WORD})(?![^ ,]))${ONE_WORD}`;
const THING = `${PLAIN_WORD}(?:,? ${PLAIN_WORD}){0,7}`;
/** Where fixed words stand on both sides, a name may hold any word. */
const PHRASE = "[^.;!?]{1,120}?";

type Template = [pattern: RegExp, read: (...parts: string[]) => Statement[] | null];

function whole(source: string): RegExp {
  return new RegExp(`^${source}$`, "u");
}

const JOINER = new RegExp(NAME_JOINER);
const people = (names: string): string[] => names.split(JOINER);

const PERSON_IN_ROOM = whole(`(${NAME}) is in the (${THING})`);
const THING_IN_PLACE = whole(`(?:the )?(${THING}) (?:is|are) in the (${THING})(?: now)?`);

/** "In the X" is taken for a container here; the whole story settles whether X is a room. */
function tell(who: string, to: string[] | null, words: string): Statement[] | null {
  const person = PERSON_IN_ROOM.exec(words);
  const [, subject, place] = person ?? THING_IN_PLACE.exec(words) ?? [];
  if (!subject || !place) return null;
  const message: Message = person
    ? { kind: "room", subject, room: place }
    : { kind: "container", object: subject, container: place };
  return [{ kind: "tell", who, to, message }];
}

function discuss(who: string, to: string[] | null, topic: string): Statement[] {
  return [{ kind: "tell", who, to, message: { kind: "topic", topic } }];
}

const SECRET = whole(`(${NAMES}) witnessed this action in secret(?: \\(and only this action\\))?`);
const DISTRACTED = whole(`(${NAMES}) got distracted and did not realize what happened[^;]{0,200}`);

function witnesses(notes: string): Statement[] | null {
  const found: Witnesses = { kind: "witnesses", secretWatchers: [], distracted: [] };
  for (const note of notes.split("; also, ")) {
    const watchers = SECRET.exec(note)?.[1];
    const distracted = DISTRACTED.exec(note)?.[1];
    if (watchers) found.secretWatchers.push(...people(watchers));
    else if (distracted) found.distracted.push(...people(distracted));
    else return null;
  }
  return [found];
}

function presence(kind: "enter" | "leave" | "be", verbs: string): Template {
  const pattern = whole(`(${NAMES}) (?:${verbs}) the (${THING})`);
  return [pattern, (names, room) => [{ kind, who: people(names), room }]];
}

const TEMPLATES: Template[] = [
  presence("enter", "entered"),
  presence("leave", "exited|left"),
  presence("be", "is in|are in"),
  [
    whole(`(${NAME}) moved the (${THING}) to the (${THING})`),
    (who, object, container) => [{ kind: "move", who, object, container }],
  ],
  [
    whole(`(${NAME}) made no movements and stayed in the (${THING}) for \\d{1,3} minutes?`),
    (who, room) => [{ kind: "be", who: [who], room }],
  ],
  [
    whole(`The (${THING}) (?:is|are) in the (${THING})`),
    (object, container) => [{ kind: "contain", object, container }],
  ],
  [whole(`(${NAME}) (?:likes|dislikes|loves|hates) the ${THING}`), (who) => aside(who)],
  [whole(`(${NAME}) (?:saw a|lost his|lost her) ${ONE_WORD}`), (who) => aside(who)],
  [
    whole(`(${NAME}) (?:publicly claimed|told out loud) that (.{1,250})`),
    (who, words) => tell(who, null, words),
  ],
  [
    whole(`(${NAME}) (?:privately told|told privately to) (${NAMES}) that (.{1,250})`),
    (who, to, words) => tell(who, people(to), words),
  ],
  [
    whole(`(${NAME}) told out loud about (?:the )?(${PHRASE})`),
    (who, topic) => discuss(who, null, topic),
  ],
  [
    whole(`(${NAME}) told privately to (${NAMES}) about (?:the )?(${PHRASE})`),
    (who, to, topic) => discuss(who, people(to), topic),
  ],
  [
    whole(
      `(${NAME}) moved the (${PHRASE}) to the (${PHRASE}), which is also located in the (${PHRASE})`,
    ),
    (who, object, container, room) => [
      { kind: "situate", thing: container, room },
      { kind: "move", who, object, container },
    ],
  ],
  [
    whole(
      `(${NAME}) moved the (${PHRASE}) to the (${PHRASE}), leaving the ${PHRASE} in its original location`,
    ),
    (who, object, room) => [{ kind: "carry", who, object, room }],
  ],
  [whole("While this action was happening, (.{1,600})"), witnesses],
];

function aside(who: string): Statement[] {
  return [{ kind: "aside", who: [who] }];
}

/** Reads one sentence, less its full stop, if it is worded as ToMi, Hi-ToM or ExploreToM word it. */
export function matchTemplate(sentence: string): Statement[] | null {
  for (const [pattern, read] of TEMPLATES) {
    const match = pattern.exec(sentence);
    if (match) return read(...match.slice(1));
  }
  return null;
}

const PROMPT_OPENINGS = [
  "Read the following story",
  "Please provide (?:the )?answer",
  "The following story happens in chronological order",
  "Note: You should assume the following",
  "An agent (?:witnesses|A can infer|tends? to trust)",
  "Note that every agent",
  "What a character tells others",
  "The exit order is known",
  "Agents in private communications",
];
const PROMPT_LINE = new RegExp(String.raw`^(?:${PROMPT_OPENINGS.join("|")}|Story:$|[\s*_=#.-]*$)`);

/** Hi-ToM's instructions and rules of thumb, and dividing lines: none of them narrates anything. */
export function isPromptLine(sentence: string): boolean {
  return PROMPT_LINE.test(sentence);
}
