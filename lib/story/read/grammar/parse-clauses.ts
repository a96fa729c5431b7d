import { stoppedAt, Unclear } from "../unclear.ts";
import { type Clause, hasParticle, isHandling } from "./clause.ts";
import { Cursor } from "./cursor.ts";
import { isRoomNoun } from "./nouns.ts";
import { isAtClause, isAtPredicate, type Phrase, readPhrases } from "./phrases.ts";
import { AUXILIARIES, MODALS, type Verb, verbOf } from "./verbs.ts";
import {
  ADVERBS,
  COORDINATORS,
  COVERT_ADVERBS,
  DETERMINERS,
  isGrammarWord,
  PARTICLES,
  PREPOSITIONS,
  SUBORDINATORS,
  type Word,
} from "./words.ts";

const PAST = /^(?:\w+ed|was|were|had|did|went|came|left|took|hid|stole|told|said|got|slept)$/;

/** Every word must find a place in some clause, or the sentence is not understood. */
export function clausesOf(words: Word[]): Clause[] {
  const cursor = new Cursor(words);
  const clauses: Clause[] = [];
  while (!cursor.done) {
    const clause = readOnwardMove(cursor, clauses.at(-1)) ?? readClause(cursor);
    clause.opens ||= clauses.length === 0;
    clauses.push(clause);
    if (clause.content && cursor.key() === "and" && clause.verb.class === "tell") {
      throw new Unclear("It is not clear where the reported words end.");
    }
  }
  return clauses;
}

/** The "and then to the drawer" of "moves it to the box and then to the drawer". */
function readOnwardMove(cursor: Cursor, previous: Clause | undefined): Clause | null {
  if (!previous || !isHandling(previous) || previous.objects.length !== 1) return null;
  const start = cursor.at;
  const clause: Clause = {
    ...previous,
    link: "",
    opens: true,
    subject: [],
    subsequent: false,
    objects: [{ kind: "pronoun", name: "it" }],
    particles: [],
    adjuncts: [],
  };
  while (cursor.skip(",") || cursor.skip("and") || readAdverb(cursor, clause));
  cursor.skip("back");
  const hasGoal = /^(?:to|into|onto|in)$/.test(cursor.key()) && readAdjunct(cursor, clause);
  const isFronted = cursor.peek(() => (cursor.skip(",") || !cursor.done) && isAtClause(cursor));
  if (clause.subsequent && hasGoal && !isFronted && !previous.passive) return clause;
  cursor.at = start;
  return null;
}

function readClause(cursor: Cursor): Clause {
  const clause: Clause = {
    link: "",
    opens: false,
    subject: [],
    verb: { base: "", class: "unknown" },
    negated: false,
    passive: false,
    progressive: false,
    perfect: false,
    pluperfect: false,
    covert: false,
    subsequent: false,
    objects: [],
    particles: [],
    adjuncts: [],
    tail: [],
    content: null,
  };
  readOpening(cursor, clause);
  if (!cursor.skip("there") && !cursor.skip("here") && !isAtPredicate(cursor)) {
    clause.subject = readPhrases(cursor, "subject");
  } else if (/^t?here$/.test(cursor.key(-1))) {
    clause.particles.push("existential");
  }
  readVerb(cursor, clause);
  readComplements(cursor, clause);
  return withSubjectInFront(clause);
}

function readOpening(cursor: Cursor, clause: Clause): void {
  for (;;) {
    const key = cursor.key();
    if (COORDINATORS.has(key)) clause.opens = cursor.next() !== "," || clause.opens;
    else if (SUBORDINATORS.has(key) && !clause.link) clause.link = cursor.next();
    else if (!readAdverb(cursor, clause) && !readAdjunct(cursor, clause)) break;
  }
  for (const adjunct of clause.adjuncts) adjunct.isFronted = true;
  clause.negated = clause.link === "without";
}

/** "There is a ball in the box" and "In the box is a ball" both say where the ball is. */
function withSubjectInFront(clause: Clause): Clause {
  const isInverted = clause.particles[0] === "existential" || clause.adjuncts.length > 0;
  const isStative = clause.verb.class === "be" || /^(?:sit|lie|rest)$/.test(clause.verb.base);
  if (clause.subject.length > 0 || clause.objects.length === 0 || !isInverted || !isStative) {
    return clause;
  }
  return { ...clause, subject: clause.objects, objects: [], particles: [] };
}

function readAdverb(cursor: Cursor, clause: Clause): boolean {
  if (!ADVERBS.has(cursor.key())) return false;
  const adverb = cursor.next();
  clause.covert ||= COVERT_ADVERBS.has(adverb);
  if (adverb === "meanwhile" || adverb === "later" || adverb === "much-later")
    clause.timing = adverb;
  if (/^(?:privately|quietly)$/.test(adverb)) clause.voice = "low";
  if (/^(?:publicly|loudly|aloud)$/.test(adverb)) clause.voice = "loud";
  clause.subsequent ||=
    /^(?:then|later|much-later|next|now|finally|afterwards?|eventually|soon|subsequently)$/.test(
      adverb,
    );
  return true;
}

function readVerb(cursor: Cursor, clause: Clause): void {
  let auxiliary: Verb | undefined;
  while (readAdverb(cursor, clause));
  clause.pluperfect = cursor.key() === "had";
  if (PAST.test(cursor.key())) clause.tense = "past";
  else if (/s$|^are$/.test(cursor.key())) clause.tense = "present";
  for (;;) {
    if (readAdverb(cursor, clause)) continue;
    if (cursor.skip("not")) clause.negated = true;
    else if (MODALS.has(cursor.key())) throw new Unclear("It says what may happen, not what does.");
    else if (!AUXILIARIES.has(cursor.key())) break;
    else auxiliary = verbOf(cursor.next());
  }
  const form = cursor.key();
  const known = verbOf(form);
  if (auxiliary && (!known || !isParticiple(form, known, auxiliary))) {
    clause.verb = auxiliary;
    return;
  }
  if (!known && (isGrammarWord(form) || !/^\p{L}{2,30}(?:s|ed)$/u.test(form))) {
    throw stoppedAt(form);
  }
  cursor.at++;
  clause.verb = known ?? { base: form, class: "unknown" };
  clause.progressive = form.endsWith("ing");
  clause.passive = auxiliary?.base === "be" && !clause.progressive;
  clause.perfect = auxiliary?.base === "have";
}

function isParticiple(form: string, verb: Verb, auxiliary: Verb): boolean {
  if (auxiliary.base === "be" && /^(?:gone|distracted|closed|locked|shut)$/.test(form))
    return false;
  const isBare = form === verb.base || form === `${verb.base}s`;
  return !isBare || /^(?:put|set|come|run|quit)$/.test(form);
}

function readComplements(cursor: Cursor, clause: Clause): void {
  while (!cursor.done) {
    const key = cursor.key();
    if (readContent(cursor, clause)) return;
    if (COORDINATORS.has(key) || SUBORDINATORS.has(key) || isAtNextClause(cursor, clause)) return;
    if (readTail(cursor, clause) || readAdverb(cursor, clause)) continue;
    if (readAdjunct(cursor, clause)) continue;
    if (PARTICLES.has(key)) {
      clause.particles.push(cursor.next());
      continue;
    }
    const isFirstObject = clause.objects.length === 0;
    if (isFirstObject) clause.objects = readObjects(cursor, clause);
    if (!isFirstObject || clause.objects.length === 0) {
      throw stoppedAt(key);
    }
  }
}

/** The "her" of "tells her marbles are..." or "sees her leave" owns nothing. */
function readObjects(cursor: Cursor, clause: Clause): Phrase[] {
  if (clause.verb.base === "show") return readShown(cursor);
  const isHearer = cursor.key() === "her" && DETERMINERS.has(cursor.key(1));
  if (isHearer && clause.verb.class === "tell") return [{ kind: "pronoun", name: cursor.next() }];
  return readPhrases(cursor, "object");
}

/** "Shows her the marble" has two objects, with nothing to part them. */
function readShown(cursor: Cursor): Phrase[] {
  const isHer = cursor.key() === "her" && DETERMINERS.has(cursor.key(1));
  const first: Phrase[] = isHer
    ? [{ kind: "pronoun", name: cursor.next() }]
    : readPhrases(cursor, "object");
  const isContent = cursor.key() === "that" || isAtClause(cursor);
  return isContent ? first : [...first, ...readPhrases(cursor, "object")];
}

/** People often leave out the comma: "While she is away Anne moves it", "Bo left then came back". */
function isAtNextClause(cursor: Cursor, clause: Clause): boolean {
  if (cursor.key() === "then" && isAtPredicate(cursor)) return true;
  const isPerson = cursor.word()?.isName || /^(?:s?he|they)$/.test(cursor.key());
  return Boolean(isPerson || clause.link) && isAtClause(cursor) && cursor.key() !== "her";
}

function readContent(cursor: Cursor, clause: Clause): boolean {
  const isTelling = clause.verb.class === "tell" || clause.verb.class === "call";
  if (!isTelling && clause.verb.class !== "see" && clause.verb.base !== "show") return false;
  const hasHearer = clause.objects.length > 0 || clause.adjuncts.length > 0;
  if (!hasHearer && /^(?:tell|inform|show)$/.test(clause.verb.base)) return false;
  const start = cursor.at;
  if (isTelling) cursor.skip(",");
  else if (!cursor.skip("as")) cursor.skip("how");
  cursor.skip("that");
  if (isAtClause(cursor)) clause.content = readClause(cursor);
  else cursor.at = start;
  return clause.content !== null;
}

/** Passes over a purpose ("to play") or an indirect question ("what happened"). */
function readTail(cursor: Cursor, clause: Clause): boolean {
  const takesObject = !isGrammarWord(cursor.key(1)) && /^(?:the|an?|some)$/.test(cursor.key(2));
  const isVerb = verbOf(cursor.key(1))
    ? cursor.key(1) !== "work"
    : takesObject && cursor.key(1) !== "";
  const isPurpose = cursor.key() === "to" && (isVerb || isAtErrand(cursor, clause));
  if (!isPurpose && !/^(?:what|where)$/.test(cursor.key())) return false;
  const endsAtLink = cursor.key() !== "what";
  while (!cursor.done && !COORDINATORS.has(cursor.key())) {
    if (endsAtLink && SUBORDINATORS.has(cursor.key())) break;
    const isPastVerb = isPurpose && clause.tail.length > 1;
    if (isPastVerb && cursor.word()?.isName && isAtClause(cursor)) break;
    clause.tail.push(cursor.next());
  }
  const isDeed =
    /^(?:put|take)$/.test(verbOf(clause.tail[1] ?? "")?.class ?? "") || clause.tail[1] === "move";
  if (
    isDeed &&
    clause.verb.class !== "like" &&
    clause.tail.some((key) => /^(?:in|into)$/.test(key))
  ) {
    throw new Unclear("It says what somebody sets out to do, and not whether they do it.");
  }
  return true;
}

/** Once somebody is on the way out, a bare word after "to" is what they go to do. */
function isAtErrand(cursor: Cursor, clause: Clause): boolean {
  const word = cursor.key(1);
  const isGoing = clause.verb.class === "go" && clause.objects.length === 0;
  const isOnTheWay =
    clause.adjuncts.some((it) => /^(?:to|into)$/.test(it.preposition)) ||
    hasParticle(clause, /^(?:out|outside|away|off|upstairs|downstairs)$/);
  const isLeaving = clause.verb.class === "leave" || (isGoing && isOnTheWay);
  return isLeaving && word !== "" && !isGrammarWord(word) && !isRoomNoun(word);
}

function readAdjunct(cursor: Cursor, clause: Clause): boolean {
  if (!PREPOSITIONS.has(cursor.key())) return false;
  const start = cursor.at;
  const preposition = cursor.next();
  const isParticle = PARTICLES.has(preposition) && clause.link !== "" && isAtClause(cursor);
  const phrases = isParticle ? [] : readPhrases(cursor, "object");
  if (phrases.length > 0) clause.adjuncts.push({ preposition, phrases });
  else if (preposition === "from" && PARTICLES.has(cursor.key())) {
    clause.adjuncts.push({ preposition, phrases: [{ kind: "pronoun", name: cursor.next() }] });
  } else cursor.at = start;
  return cursor.at > start;
}
