// The English that the grammar knows.

import { COME, GO, phrasesOf, phraseTable, SEE } from "#lib/text/phrases.ts";
import {
  inOneShape,
  type Link,
  type Mark,
  type Plain,
  type Preposition,
  type Pronoun,
  type Sense,
  type Verb,
} from "./senses.ts";

const WALK = `${GO}/walk+/step/steps/stepped/stepping/head+/run/runs/ran/wander+/slipped`;
const HAVE = "have/has/had/having";
const MAKE = "make/makes/made/making";
const KNOW = "know/knows/knew/known/knowing";
const PLACE = "location/position/place/spot/whereabouts";

const VERBS: Partial<Record<Verb, string>> = {
  move: `move+, move+ around, put/puts/putting, placed/places/placing, relocate+, transfer/transfers/transferred/transferring,
    shift+, hide/hides/hid/hidden/hiding, stash+, store+, switch+, swap/swaps/swapped, change+,
    take/takes/took/taken/taking, carry/carries/carried/carrying, bring/brings/brought, remove+,
    drop/drops/dropped, tuck+, deposit+`,
  enter: `enter+, reenter+, re enter+, arrive+, return+, revisit+, join+, ${COME} in/into/back, ${COME},
    ${WALK} in/into/back/to, get/gets/got back`,
  leave: `leave/leaves/left/leaving, exit+, depart+, ${WALK} out/outside/away/off/home,
    ${WALK} out of, ${GO} for a walk, leave/leaves/left for a walk, ${WALK} out/outside to play`,
  stay: `stay+, remain+, wait+, linger+, ${MAKE} no movement/movements/moves`,
  present:
    "present, in front, in view/sight, in full/plain view/sight, around, nearby, on hand, on the scene, on the spot",
  be: `is/are/was/were/be/been/being/am, located, situated, sit/sits/sat/sitting, kept, start+ out/off,
    starts/started, begins/began, end+ up, contain+, hold/holds/held`,
  tell: `tell/tells/told/telling, say/says/said/saying, claim+, announce+, inform+, state+, mention+,
    declare+, assert+, communicate+, share+, lie/lies/lied/lying, whisper+, talk+, discuss+,
    speak/speaks/spoke/spoken, notify/notifies/notified, warn+, reveal+, report+, call+, phone+, texted, messaged`,
  hear: "hear/hears/heard/hearing, overhear/overhears/overheard, listen+, receive+, privy",
  see: `${SEE}, witness+, observe+, watch+, notice+, perceive+, spot/spots/spotted, view+, glimpse+,
    spy/spies/spied, look+ on, catch/catches/caught sight of, a witness to/of, pay/pays/paid/paying attention`,

  know: `${KNOW}, aware, realize+, realise+, learn+/learnt, discover+, remember+, recall+, recognize+, recognise+,
    understand/understands/understood, find/finds/found out, conscious`,
  think: `think/thinks/thought/thinking, believe+, assume+, expect+, suppose+, presume+, suspect+,
    imagine+, reckon+, figures, guess+, convinced, under the impression, anticipate+, predict+`,
  look: "look+, search+, check+, seek/seeks/seeking, open+, reach+ for/into, try/tries",
  find: "find/finds/found/finding, retrieve+, fetch+, get/gets",
  trust: "trust+, rely/relies/relied on, accept+, misled/deceived/fooled/tricked/persuaded by",
  happen: "happen+, occur/occurs/occurred, take/takes/took/taken place",
  conclude: `conclude+, deduce+, infer/infers/inferred, mean/means/meant/meaning, imply/implies/implying,
    indicate+, show+/shown, follows, confirm+, note+`,
  plan: `need+, determine+, identify/identifies/identifying, consider+, analyze+, analyse+, trace+, track+,
    follow/following, ask+, break/breaking, figure out, work out, solve+, examine+, establish+, focus+,
    try/tries/trying to deduce/determine/infer/work, verify/verifies, formulate+, summarize+, let, review+, evaluate+, to answer, wonder+`,
  like: "like+, dislike+, love+, hate+, enjoy+",
  idle: `lose/loses/lost/losing, express+, participate+, as far as, concerned, interact+, touch+, affect+, matter+,
    alter+, align+, contradict+, involve+, describe+, provide+, relevant, irrelevant, want+,
    interaction/interactions, unsure, uncertain, confused, preference, perform+, record+, specify/specifies,
    influence+, reflect+, default+`,
};

/** Each denies the verb that it is listed under. */
const NEGATIVE_VERBS: Partial<Record<Verb, string>> = {
  see: "miss+, miss+ out on, overlook+, distracted, unseen, unnoticed, unobserved",
  know: "unaware, unbeknownst/unbeknown/unknown, oblivious, ignorant, uninformed, clueless, in the dark, none the wiser",
  present: `absent, away, gone, outside, elsewhere, out of the room, out of sight, somewhere else,
    in another/different room, in a different room, out`,
  trust: "distrust+, mistrust+, doubt+, disbelieve+, disregard+, ignore+, reject+, dismiss+",
};

const NOUNS: Partial<Record<Verb, string>> = {
  move: "movement/movements, relocation, act, action/actions, event/events",
  leave: "departure",
  see: "any information",
  enter: "arrival, entry",
  present: "presence",
  tell: `phone call, statement/statements, message/messages, conversation/conversations, announcement, discussion,
    communication/communications, private/public information, word/words`,
  lastSee: `last/latest known/seen/observed/witnessed ${PLACE}, most recent information/knowledge/observation,
    last known and witnessed/seen/current ${PLACE}, last/latest knowledge/observation/information/sighting/memory`,
  know: "knowledge, information, idea, clue, awareness, way of knowing, way to know, update/updates, reason to think/believe/suspect, memory of",
  think: `belief/beliefs, thoughts, perspective, point of view, viewpoint, mind, understanding,
    mental state/model, assumption/assumptions, expectation/expectations, perception, opinion/opinions`,
};

const NEGATIVE_NOUNS: Partial<Record<Verb, string>> = {
  present: "absence",
  see: "no information, no direct information",
};

const LINKS: Record<Link, string> = {
  and: "and, but, however, yet, although, though, even though, whereas, meanwhile, despite",
  or: "or, nor",
  so: "so, therefore, thus, hence, consequently, as a result, accordingly, which/that is why",
  because: "because, since, as, given, given that, due to, because of, now that",
  before:
    "before, prior to, until/till, until/till after, ahead of, earlier/sooner than, by the time",
  after: "after, once, later than",
  when: "when, last time, while, during, upon, whilst, at the time, at the time/moment of/that/when",
  if: "if, unless, assuming, supposing, in case, otherwise, even if, as if/though",
  where: "where, what, whether, how, why, wherever, whom",
  which: "which, namely, i e",
  who: "who",
  unlike: "instead of, rather than, unlike, except, regardless of",
};

const RANKED = "one/person/character/agent";
const MARKS: Partial<Record<Mark, string>> = {
  sequel: "then",
  initial: `initial/initially, original/originally, at first, at/in the beginning/start/outset,
    to begin/start with, starting`,
  end: "at/in/by the end, final, ultimately, story ends/concludes with",
  current: "current/currently, actual/actually, real/really, in reality/fact, true, truly",
  now: "now, at this/that point/time/moment/stage",
  still: "still, continue+ to, keep/keeps on",
  already: "already",
  first: "first, 1 st, earlier, earliest, previous/previously, old",
  second: "second, 2 nd",
  third: "third, 3 rd",
  last: "last, latest, most recent/recently, recent, lastly",
  firstTo: `the first to, the first ${RANKED} to`,
  lastTo: `the last to, the last ${RANKED} to`,
  later: `later, later on, further, subsequent/subsequently, again, afterward/afterwards, else, other,
    after/since that/this/then, after/since that/this move/movement/action/event/change/point,
    more, anymore, thereafter, additional, next`,
  any: "any, anything, ever, at all, at any point/time",
  every: "all, every, everything, the whole/entire time, throughout, all along",
  only: "only",
  new: "new, updated",
  private: "private/privately, in private",
  public: "public/publicly, out loud, aloud",
};

const PRONOUNS: Record<Pronoun, string> = {
  one: "he, she, him, her, his",
  they: "they, them, their, both of them, all of them, the 2 of them",
  everyone: "everyone, everybody, all the characters/agents, all characters/agents",
  anyone: "anyone, anybody, others, the others",
  nobody: "nobody, no 1, none of them, neither of them",
};

const PREPOSITIONS: Record<Preposition, string> = {
  to: "to, into, onto, toward/towards",
  from: "from, out of",
  in: "in, inside, at, on, within, under, inside of",
  by: "by",
  of: "of, about, for, regarding, with, concerning, between, related/relating to, with respect/regard to",
};

const PLAIN: Record<Exclude<Plain, "unknown">, string> = {
  auxiliary: `do/does/did, ${HAVE}, ${MAKE}, able to, get/gets/got to, ${HAVE} to, the chance to`,
  modal: "will, would, must, should, can, could, shall, going to",
  hedge: `may, might, maybe, perhaps, possibly, possible, probably, likely, most/more likely, likely to, most/more likely to, unlikely,
    presumably, seem+, seem+ to, appear+, appear+ to, apparently, according to, necessarily, suggest+,
    supposedly, reasonable, respectively, explicitly`,
  not: `not, not yet, never, at no point/time, no, no longer, neither, without, fail+ to, unable to,
    nothing, lack+, false/untrue/wrong that, no information suggesting/indicating,
    no information to suggest/indicate`,
  article: "the, a, an, its, some",
  it: "it, the object/item",
  this: "this, that, these, those",
  there: `there, that/this/same ${PLACE}/container`,
  someRoom: "room, scene, area",
  narrator:
    "we, i, us, you, our, my, me, story, question, text, narrative, problem, scenario, answer",
  generic: `someone, somebody, a/each/every/any person/character/agent, an agent, people, characters,
    agents, individuals`,
  filler: `${PLACE}, ${PLACE} of, locations, either, both, each, direct/directly, also, too, just, right, back, finally, eventually, simply,
    clearly, obviously, definitely, certainly, logically, naturally, indeed, immediately, shortly, soon,
    himself, herself, themselves, itself, own, personally, as well, similarly, likewise, additionally,
    furthermore, moreover, falsely, wrongly, mistakenly, incorrectly, correctly, secretly, in secret,
    quietly, together, minute/minutes, 1, time, over, up, down, here, based on, of course, well, ok/okay,
    step/steps, sequence, container, fact, correct, false, s, in turn, straight, even, alone, for sure, ones, person, character, physically, on the other hand, importantly,
    overall, exact/exactly, specific/specifically, unchanged, entirely, completely, fully, very, so far,
    by then, by now, behind, briefly, firsthand, first hand, in person, with her/his/their own eyes,
    indication/indications, evidence, sign, logical, clear, evident, obvious, certain, most, conclusion,
    reasoning, positions, containers, anywhere, merely, solely, instead, carefully, above,
    different, same, another, various, several, multiple, twice, honest, strong, conflicting, explicit,
    mentioned/described as, situation, reason, context, process, details, same/this/that state`,
};

const PHRASES = [
  ...phrasesOf(VERBS, (verb): Sense => ({ kind: "verb", verb, negative: false })),
  ...phrasesOf(NEGATIVE_VERBS, (verb): Sense => ({ kind: "verb", verb, negative: true })),
  ...phrasesOf(NOUNS, (verb): Sense => ({ kind: "noun", verb, negative: false })),
  ...phrasesOf(NEGATIVE_NOUNS, (verb): Sense => ({ kind: "noun", verb, negative: true })),
  ...phrasesOf(LINKS, (link): Sense => ({ kind: "link", link })),
  ...phrasesOf(MARKS, (mark): Sense => ({ kind: "mark", mark })),
  ...phrasesOf(PRONOUNS, (pronoun): Sense => ({ kind: "pronoun", pronoun })),
  ...phrasesOf(PREPOSITIONS, (preposition): Sense => ({ kind: "preposition", preposition })),
  ...phrasesOf(PLAIN, (kind): Sense => ({ kind })),
];

export const VOCABULARY = phraseTable(
  PHRASES.map(({ words, sense }) => ({ words, sense: inOneShape(sense) })),
);
