import type { Clause } from "./clause.ts";
import { isTimeLink } from "./clause.ts";
import type { Verb } from "./senses.ts";

const TAKES_CLAUSE = new Set<Verb | null>([
  "see",
  "lastSee",
  "hear",
  "know",
  "think",
  "tell",
  "trust",
  "present",
  "look",
]);

const ASKS_FOR_PLACE = new Set<Verb | null>(["be", "lastSee", "look"]);

/** The clauses that the writer asserts, each holding what it embeds and the time that it names. */
export function nestClauses(clauses: Clause[]): Clause[] {
  const roots: Clause[] = [];
  let waitingTime: Clause | null = null;
  let isSupposed = false;
  let isAsked = false;
  for (const [at, clause] of clauses.entries()) {
    const previous = clauses[at - 1];
    const root = roots.at(-1);
    isSupposed ||= clause.link === "if" && clause.isFronted;
    isAsked = asks(clause, previous, isAsked);
    clause.tentative ||= isSupposed || clause.link === "if" || clause.link === "or";
    if (isAsked || clause.link === "unlike") continue;
    if (clause.link === "or" && previous && !previous.negated) previous.tentative = true;

    if (root && isAttribution(clause) && at === clauses.length - 1) root.tentative = true;

    if (previous && embeds(previous, clause)) previous.inner = clause;
    else if (root && namesPlace(clause)) supplyPlace(roots, clause);
    else if (previous && extendsNoun(previous, clause)) mergeInto(previous, clause);
    else if (previous && namesRanked(previous, clause)) previous.who = clause.whom;
    else if (isTimeLink(clause.link)) {
      if (clause.isFronted && (!root || opensMain(clauses, at))) waitingTime = clause;
      else if (root && !root.time) root.time = clause;
      else roots.push(Object.assign(clause, { tentative: true }));
    } else {
      if (previous) weighContext(clause, previous);
      if (waitingTime && clause.link !== "inner") {
        clause.time = waitingTime;
        // "Before leaving, Ann..."
        if (!waitingTime.hasSubject && !waitingTime.isNoun) waitingTime.who = clause.who;
        waitingTime = null;
      }
      roots.push(clause);
    }
  }
  return waitingTime ? [...roots, waitingTime] : roots;
}

/** What the writer sets out to find is not claimed. */
function asks(clause: Clause, previous: Clause | undefined, wasAsked: boolean): boolean {
  if (clause.verb === "plan" && clause.who.length === 0) return true;
  const isOpenQuestion = clause.link === "where" || (clause.link === "if" && !clause.isFronted);
  if (isOpenQuestion && previous?.byNarrator && previous.verb !== "be") return true;
  // "It does not specify what they saw."
  if (isOpenQuestion && previous?.verb === "idle" && previous.negated) return true;
  return wasAsked && ["inner", "where", "who", "which", "or", "and"].includes(clause.link);
}

/** "She will look in the jar, he thinks" is his view and not the writer's. */
function isAttribution({ verb, link, isNoun, who, object, container }: Clause): boolean {
  const isBare = who.length > 0 && object === null && container === null;
  return verb === "think" && link === "main" && !isNoun && isBare;
}

function embeds(outer: Clause, clause: Clause): boolean {
  // "Ann was there | for the move."
  const isSomewhere =
    outer.verb === "be" && outer.who.length > 0 && (outer.saysThere || outer.room !== null);
  if (isSomewhere) return clause.link === "inner" && clause.isNoun;
  if (!TAKES_CLAUSE.has(outer.verb) || (outer.byNarrator && outer.who.length === 0)) return false;
  // "From Ann's point of view, the key is..."
  const isViewpoint = outer.isNoun && outer.verb === "think" && outer.who.length > 0;
  if (clause.link === "main") return isViewpoint && clause.verb !== null && outer.link !== "inner";
  if (clause.link === "if") return outer.verb === "know" && !clause.isFronted;
  if (clause.link === "where") return outer.verb === "know" || outer.verb === "see";
  if (outer.verb === "think" && outer.who.length === 0) return false;
  return clause.link === "inner";
}

/** ", which is the jar", or ", the jar". */
function namesPlace(clause: Clause): boolean {
  const isApposed = clause.verb === null || (clause.verb === "be" && !clause.hasSubject);
  const isPlain = !clause.negated && !clause.hasUnknown && clause.who.length === 0;
  return isApposed && isPlain && clause.container !== null && clause.whom.length === 0;
}

/** In "she thinks it is where she left it, the jar", both clauses get the place. */
function supplyPlace(roots: Clause[], { container, end }: Clause): void {
  for (const root of roots.toReversed()) {
    let last = root;
    while (last.inner) last = last.inner;
    if (last.container !== null) return;
    last.container = container;
    last.end = end;
    last.tentative ||= !ASKS_FOR_PLACE.has(last.verb);
    if (root.link !== "where" && root.link !== "inner") return;
  }
}

/** "Ann's last move | was to the jar", "the move | happened". */
function extendsNoun(noun: Clause, clause: Clause): boolean {
  const isLight = clause.verb === "be" || clause.verb === "happen";
  return noun.isNoun && clause.link === "inner" && isLight && clause.who.length === 0;
}

/** "The last to leave | was Ann". */
function namesRanked({ marks, who }: Clause, { verb, link, whom }: Clause): boolean {
  const isRank = marks.has("firstTo") || marks.has("lastTo");
  return isRank && who.length === 0 && verb === "be" && link === "inner" && whom.length > 0;
}

function mergeInto(noun: Clause, clause: Clause): void {
  noun.container ??= clause.container;
  noun.object ??= clause.object;
  noun.negated ||= clause.negated;
  noun.tentative ||= clause.tentative;
  noun.hasUnknown ||= clause.hasUnknown;
  if (clause.whom.length > 0 && clause.hasUnknown) noun.whom = clause.whom;
  noun.end = clause.end;
}

function opensMain(clauses: Clause[], time: number): boolean {
  const next = clauses.slice(time + 1).find((clause) => clause.link !== "inner");
  return next?.link === "main";
}

/** "It is clear | that...". */
function isFrame({ verb, who, container }: Clause): boolean {
  return verb === "be" && who.length === 0 && container === null;
}

/** A clause that hangs from words that were not understood is never held to be false. */
function weighContext(clause: Clause, previous: Clause): void {
  const mayBeEmbedded = previous.link === "inner" && clause.link === "and" && !clause.isFronted;
  const isRelative = clause.link === "where" || clause.link === "which";
  const followsViewpoint = previous.verb === null && previous.whom.length > 0;
  clause.tentative ||= mayBeEmbedded || isRelative || followsViewpoint;
  if (clause.link !== "inner") return;
  if (previous.verb === "leave" && !clause.hasSubject) {
    // "She left thinking that..."
    clause.time = { ...previous, link: "when", time: null };
    return;
  }
  if (previous.isNoun && clause.verb === "see" && previous.marks.has("last")) {
    // "The last move that Ann saw..."
    clause.marks.add("last");
    return;
  }
  const isReported = previous.verb === "conclude" || previous.byNarrator || isFrame(previous);
  clause.tentative ||= previous.tentative || previous.negated || !isReported;
  if (previous.negated) clause.negated = !clause.negated;
}
