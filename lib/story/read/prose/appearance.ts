// Sentences on how a container looks from outside, and on what it holds all the same.

import { isContainerNoun, isRoomNoun } from "../grammar/nouns.ts";
import { isGrammarWord } from "../grammar/words.ts";
import { Unclear } from "../unclear.ts";
import { placeIn } from "./handling.ts";
import type { Narrative } from "./narrative.ts";
import type { Thing } from "./things.ts";

const WORDS = String.raw`[\p{L}-]{1,30}(?: [\p{L}-]{1,30}){0,2}?`;
const IS = "(?:is|was|are|were)";
const HOLDER = `(?:it|(?:the|this) (?<holder>${WORDS}))`;
const NEW_HOLDER = `an? (?:closed )?(?<holder>${WORDS})`;
const PERSON = String.raw`(?<person>\p{L}{1,30})`;
const REALLY = "(?:really|actually|in fact|only)";
const LABEL = `(?<label>${WORDS})`;
const CONTENTS = `(?:some |only |nothing but )?(?<contents>${WORDS})`;
const DENIED = `(?:,? (?:and |but )?(?:not|no)|,? instead of|,? rather than) (?<denied>${WORDS})`;
const LABELLED = "(?:labell?ed|marked)(?: as)?";
const SAYS =
  "(?:says|said|reads|read|shows|showed|promises|promised)(?: that it (?:holds|contains))?";
const HOLDS = `(?:holds?|held|contains?|contained|${IS} (?:${REALLY} )?(?:full of|filled with))`;
const ON_SURFACE = "(?:on the (?:table|desk|shelf|counter|floor))";
const CLEAR = "(?:transparent|see-through|made of (?:clear|transparent) (?:plastic|glass))";
const SO_SEEN = `(?:,? so (?:any|every)(?:one|body)(?: in the room)? (?:can|could) see (?:what ${IS} )?(?:inside|in it|into it))`;
const INSIDE = `(?:what ${IS} )?(?:inside|in|into)(?: ${HOLDER})?`;

/** What a container of this name is known for. */
const FAMILIAR = new Map(
  Object.entries({
    smarties: "Smarties",
    biscuit: "biscuits",
    cookie: "cookies",
    crayon: "crayons",
    egg: "eggs",
    sweet: "sweets",
    candy: "candy",
    chocolate: "chocolate",
    cereal: "cereal",
    "band-aid": "band-aids",
  }),
);

type Parts = Partial<Record<"holder" | "label" | "contents" | "denied" | "person", string>>;
/** False leaves the sentence to the clause reader. */
type Reader = (story: Narrative, parts: Parts, sentence: string) => boolean;

const READERS: [string, Reader][] = [
  [`(?:there|here) ${IS} ${NEW_HOLDER} ${LABELLED} ${LABEL}(?: ${ON_SURFACE})?`, readLabel],
  [
    `${ON_SURFACE},? (?:there )?(?:${IS}|stands|stood) ${NEW_HOLDER} ${LABELLED} ${LABEL}`,
    readLabel,
  ],
  [`${NEW_HOLDER} ${LABELLED} ${LABEL} (?:${IS}|stands|stood|sits|sat) ${ON_SURFACE}`, readLabel],
  [`${HOLDER} ${IS} ${LABELLED} ${LABEL}`, readLabel],
  [
    `(?:the|its) (?:label|sticker|picture)(?: on ${HOLDER})? ${SAYS} ${LABEL}(?:${DENIED})?`,
    readLabel,
  ],
  [`${HOLDER} (?:has|had) a (?:label|sticker) (?:that ${SAYS}|saying) ${LABEL}`, readLabel],
  [`${HOLDER} (?:has|had) a picture of ${LABEL} on it`, readLabel],
  [`${HOLDER} (?:usually|normally) ${HOLDS} ${LABEL}`, readLabel],
  [`(?:there|here) ${IS} ${NEW_HOLDER} (?:full of|filled with) ${CONTENTS}`, readFilled],
  [`${HOLDER} (?:${REALLY} )?${HOLDS} ${CONTENTS}(?:${DENIED})?`, readContents],
  [`there ${IS} no (?<denied>${WORDS}) (?:in|inside) ${HOLDER}`, readLack],
  [`${HOLDER} ${IS} ${CLEAR}${SO_SEEN}?`, readSeeThrough],
  [`${HOLDER} ${IS} (?:closed|shut|sealed|opaque)`, readClosed],
  [`${PERSON} (?:reads|read|sees|saw) the label(?: on ${HOLDER})?`, readOnlooker],
  [`${PERSON} (?:cannot|can not|can't|could not|couldn't) see ${INSIDE}`, readOutsider],
  [`${PERSON} (?:has|had) (?:never|not) (?:seen|looked) ${INSIDE}(?: before)?`, readOutsider],
  [`${PERSON} (?:has|had) never (?:seen|opened) ${HOLDER}(?: before)?`, readOutsider],
];
const PATTERNS = READERS.map(([source, read]) => ({
  pattern: new RegExp(`^${source}$`, "iu"),
  read,
}));

const OPENING = /^(?:but|yet|however|in fact|in reality|actually),? /i;

/** False if the sentence is about something else. */
export function readAppearance(story: Narrative, sentence: string): boolean {
  const plain = sentence
    .replace(/["“”‘.!]|(?<!\p{L})['’]|['’](?!\p{L})/gu, "")
    .replace(OPENING, "");
  return PATTERNS.some(({ pattern, read }) => {
    const match = pattern.exec(plain.trim());
    if (!match) return false;
    const parts: Parts = { ...match.groups };
    const names = [parts.holder, parts.label, parts.contents, parts.denied];
    const hasMoreToIt = names.some((name) => name?.toLowerCase().split(" ").some(isGrammarWord));
    return !hasMoreToIt && read(story, parts, sentence);
  });
}

function holderOf(story: Narrative, { holder }: Parts): Thing | undefined {
  if (holder === undefined) return story.things.lastContainer;
  const isKnown = story.things.all.some(({ name, holds }) => holds && name === holder);
  if (!isKnown && (!isContainerNoun(holder) || isRoomNoun(holder))) return undefined;
  return story.things.place({ kind: "thing", name: holder });
}

function label(story: Narrative, holder: Thing, promised: string): void {
  const contents = story.things.object({ kind: "thing", name: promised }).name;
  if (holder.label && holder.label !== contents) {
    throw new Unclear(`The ${holder.name} promises two different things.`);
  }
  if (story.lastMove && !holder.label) {
    throw new Unclear(`It is not clear since when the ${holder.name} has had this label.`);
  }
  if (!holder.label) story.add({ kind: "label", container: holder.name, contents });
  else story.aside([]);
  holder.label = contents;
  holder.holds ??= "in";
}

function readLabel(story: Narrative, parts: Parts): boolean {
  const holder = holderOf(story, parts);
  if (holder && parts.label) label(story, holder, parts.label);
  return holder !== undefined;
}

function readFilled(story: Narrative, parts: Parts): boolean {
  const holder = holderOf(story, parts);
  if (!holder || !parts.contents) return false;
  const contents = story.things.object({ kind: "thing", name: parts.contents });
  const promised = parts.denied ?? FAMILIAR.get(holder.name.toLowerCase().split(" ")[0] ?? "");
  if (promised && !holder.label) label(story, holder, promised);
  placeIn(story, contents, holder, "in");
  return true;
}

/** A plain "the biscuit tin holds a key" only says where the key is, and springs no surprise. */
function readContents(story: Narrative, parts: Parts, sentence: string): boolean {
  const isSurprise = /\b(?:really|actually|in fact|in reality|full of|filled with)\b/i.test(
    sentence,
  );
  const isLabelled = holderOf(story, parts)?.label !== undefined;
  return (isSurprise || isLabelled || parts.denied !== undefined) && readFilled(story, parts);
}

function readLack(story: Narrative, parts: Parts): boolean {
  const holder = holderOf(story, parts);
  const isThere = story.things.all.some((it) => it.name === parts.denied && it.container);
  if (!holder || isThere) return false;
  story.aside([]);
  return true;
}

function readSeeThrough(story: Narrative, parts: Parts): boolean {
  const holder = holderOf(story, parts);
  if (!holder) return false;
  holder.isSeeThrough = true;
  story.aside([]);
  return true;
}

function readClosed(story: Narrative, parts: Parts): boolean {
  if (!holderOf(story, parts)) return false;
  story.aside([]);
  return true;
}

function personOf(story: Narrative, { person = "" }: Parts): string[] {
  const isPronoun = /^s?he$/i.test(person);
  if (!isPronoun && isGrammarWord(person.toLowerCase())) return [];
  return story.people.resolve([
    isPronoun ? { kind: "pronoun", name: person.toLowerCase() } : { kind: "person", name: person },
  ]);
}

/** Reading the label adds nothing: everybody in the room is taken to have read it. */
function readOnlooker(story: Narrative, parts: Parts): boolean {
  if (holderOf(story, parts)?.label === undefined) return false;
  const who = personOf(story, parts);
  if (who.length === 0 || !who.every((person) => story.isPresent(person))) return false;
  story.aside(who);
  story.people.turnTo(who);
  return true;
}

function readOutsider(story: Narrative, parts: Parts): boolean {
  return !holderOf(story, parts)?.isSeeThrough && readOnlooker(story, parts);
}

/** Whoever misses a move into or out of a see-through container may notice the result at any time. */
export function requireClearViews(story: Narrative): void {
  const clear = story.things.all.filter((it) => it.isSeeThrough).map(({ name }) => name);
  const places = new Map<string, string>();
  for (const event of story.events) {
    if (event.kind !== "contain" && event.kind !== "move") continue;
    const container = clear.find((it) => it === event.container || it === places.get(event.object));
    places.set(event.object, event.container);
    if (!container || !event.distracted[0]) continue;
    story.sentence = event.sentence;
    throw new Unclear(`It is not clear when ${event.distracted[0]} sees into the ${container}.`);
  }
}
