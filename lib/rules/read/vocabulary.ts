// The English of rules. Each word or phrase stands for one symbol, and fillers for none.
import { COME, GO, phrasesOf, phraseTable, SEE } from "#lib/text/phrases.ts";

const WALK = `${GO}/walk+/step/steps/stepped/stepping/head+/run/runs/ran`;
const WATCH = "watch+/observe+/look+/see/sees/saw/peek+/spy/spies/spied/spying/witness+";
const PERSON =
  "person/agent/character/individual/observer/watcher/actor/child/subject/player/entity";
const PEOPLE = "people/agents/characters/individuals/persons/observers/bystanders/onlookers/folks";
const PLACE =
  "location/position/place/spot/container/whereabouts/destination/locations/places/containers";
const THING = "object/item/thing/objects/items/things";
const ROOM = "room/scene/area";
const NEWS = "information/info/statement/claim/message/report/testimony/word/words/news";
const BELIEF =
  "belief/beliefs/knowledge/expectation/expectations/understanding/assumption/memory/mind";

const PEOPLE_WORDS = {
  someone: `someone, somebody, anyone, anybody, whoever, ${PEOPLE}, those, one, a/an/any/one/some ${PERSON}, a/any witness, the/all witnesses`,
  same: `they, them, their, he, she, him, her, his, you, your, ${PERSON}, the one, its holder, the witness, each, each ${PERSON}`,
  another: `another, another/other/second ${PERSON}, someone/somebody/anyone/anybody else, others, the other, the other ${PERSON}/${PEOPLE},
    other ${PEOPLE}, each other, everyone/everybody else, all others, all the others, all other ${PEOPLE}`,
  everyone: `everyone, everybody, every ${PERSON}, all ${PEOPLE}, all the ${PEOPLE}`,
  nobody: `nobody, no one, no one else, nobody else, no ${PERSON}`,
  pair: `2 ${PEOPLE}, both ${PEOPLE}, both of them, they both`,
  hearer: "listener/listeners/hearer/hearers/recipient/receiver",
  speaker: "speaker/liar/teller/informant/sender",
  mover: "mover",
};

const VERBS = {
  move: `move+, put/puts/putting, placed/places/placing, relocate+, transfer/transfers/transferred/transferring,
    shift+, hide/hides/hid/hidden/hiding, switch+, swap/swaps/swapped, take/takes/took/taken, store+, remove+,
    displace+, movement/movements, relocation, placement, ${GO} into, change+ place/places, move+ away/elsewhere,
    stash+, lay/lays/laid, tuck+, slip/slips/slipped, pop/pops/popped, drop/drops/dropped, deposit+, stow+, reposition+, bring/brings/brought,
    set/sets down, rearrange+, shuffle+, displacement, whisk+, conceal+`,
  change: `change+, update+, revise+, adjust+, alter+, correct/corrects/corrected the/their/his/her, modify/modifies, refresh+,
    corrects, overwrite/overwrites, replace+, revision`,
  event: `event/events, action/actions, happen+, what/whatever/anything/something/everything/things/that happen+,
    what ${GO} on, what is happening/done, what is going on, something/anything new, occur/occurs/occurred, take/takes/took place, anything, everything, world change+,
    whatever/anything/everything ${GO} on, what/whatever takes/took place, everything that changed, developments, activity`,
  see: `${SEE}, witness+, observe+, watch+, notice+, perceive+, spots, view+, perception, observation,
    catch/catches/caught sight, eyes on, pay/pays/paying attention, attentive,
    glimpse+, spotted, detect+, register+, catch/catches/caught, look+ on, a witness to/of, keep/keeps track,
    has/have/had a view of, has/have/had visual/perceptual access, sense+, sighting`,
  miss: `miss+, overlook+, unseen, unobserved, unnoticed, ${GO} unseen/unobserved/unnoticed, lose/loses sight, distracted, look+ away, asleep,
    lose/loses/lost track, not looking, not paying attention, inattentive, miss+ out on, blind to`,
  spy: `${WATCH} through/from a/the window/door/keyhole/doorway, ${WATCH} from outside, through a/the window/door/keyhole, peek+, peek+ in,
    spy/spies/spied/spying,
    eavesdrop/eavesdrops, peer+ in, peep+, snoop+, sneak/sneaks a look/peek`,
  know: `know/knows/knew/known/knowing, aware, realize+, realise+, learn+/learnt, discover+, remember+, recall+,
    find/finds/found out, understand/understands, has/have knowledge,
    recognize+, recognise+, can tell, figure+ out, work+ out, up to speed/date, in the know, get/gets/got wind, privy,
    conscious, awareness, sure, become/becomes informed`,
  unaware: `unaware, ignorant, ignorance, in the dark, none the wiser, uninformed, oblivious, has/have no idea/knowledge/clue, no way of knowing, no way to know,
    clueless, left in the dark, out of the loop`,
  believe: `believe+, think/thinks/thought/thinking, assume+, expect+, suppose+, presume+, conclude+, infer/infers,
    predict+, convinced, under the impression, figures, reckon+,
    take/takes it for granted, anticipate+, guess+, suspect+, consider+, deduce+, reason/reasons, has/have in mind`,
  look: `look+, search+, check+, seek/seeks, open+, reach+ for/into, ${GO} to/straight, head+ for/to/straight,
    go/goes look/search, return+ to look/search, try/tries, act+ on/upon, act+ according to, act+ based on, go/goes,
    hunt+, rummage+, rummage+ through, inspect+, make/makes a beeline, opt+ for, pick+, choose/chooses, default+ to,
    approach+, walk+/run/runs to, go/goes/went looking, begin/begins/start/starts with, turn/turns to, answer/answers`,
  find: `find/finds/found/finding,
    locate/locates, fetch+, retrieve+, succeed+`,
  want: `want+, need+, wish+, ask+, try/tries/trying to find/get/retrieve,
    intend+ to find/get/retrieve, is/are after a/an/the`,
  tell: `tell/tells/told/telling, say/says/said/saying, claim+, inform+, announce+, state+, report+, mention+,
    communicate+, notify/notifies/notified, share+, reveal+, give/gives, whisper+,
    assert+, declare+, insist+, explain+, disclose+, convey+, relay+, warn+, alert+, tip/tips/tipped, name/names/named,
    speak/speaks/spoke, call+`,
  hear: `hear/hears/heard/hearing, receive+, receipt, overhear/overhears, given,
    filled in, tipped off, fed, briefed, get/gets/got word`,
  lie: `lie/lies/lied/lying, deceive+, mislead/misleads, misinform+,
    fib/fibs/fibbed, falsehood, deception, misinformation, trick/tricks, misdirect+`,
  misled: `misled, fooled, tricked,
    is/are/be deceived, led astray, taken in, duped, end+ up misinformed/deceived`,
  trust: `trust+, accept+, adopt+, rely/relies on, go/goes with, follow+, has/have no reason to doubt/distrust,
    take/takes his/her/their word,
    buy/buys, fall/falls/fell for, side+ with, go/goes by, defer/defers to, prefer/prefers, prioritize+, favour+/favor+`,
  distrust: `distrust+, doubt+, disbelieve+, disregard+, ignore+, reject+, dismiss+,
    discount+, ${SEE} through a/the/his/her/that lie/lies, suspicious of, sceptical/skeptical of`,
  keep: `keep/keeps/kept, retain+, maintain+, stick/sticks with/to, persist+, unchanged, unaffected, stay+/remain+ as it was/is, stay+/remain+ put, stay+/remain+ the same,
    hold/holds on to, preserve+, stay+/remain+ unchanged/fixed/constant,
    cling/clings to, hang/hangs on to, hold/holds onto, stay+/remain+ intact/frozen, frozen, carry/carries over`,
  stay: `stay+, remain+,
    linger+`,
  present: `present, around, nearby, in/inside the/a ${ROOM}, in the same ${ROOM}, in front of, presence, in view/sight,
    in full/plain view/sight, on the scene, on hand, within sight/view, co located`,
  absent: `absent, absence, away, gone, outside, elsewhere, out, out of the ${ROOM}, outside the/of ${ROOM},
    outside of the ${ROOM}, in another/different ${ROOM}, in a different ${ROOM}, out of sight, somewhere else,
    off scene, out of view, not around, away from the ${ROOM}`,
  leave: `leave/leaves/left/leaving, exit+, depart+, ${WALK} out/outside/away/off, departure,
    slip/slips/slipped out/away, wander+ off/away, ${GO} home`,
  return: `return+, reenter+, re enter+, ${COME}/get/gets/got/${WALK} back, rejoin+`,
  enter: `enter+, arrive+, ${COME}/${WALK} in/into`,
  contradict: `contradict+, conflict+ with, clash+ with,
    inconsistent with, at odds with, differ+ from, disagree+ with, ${GO} against`,
};

const MODIFIERS = {
  not: `not, never, no, no longer, fail+ to, unable to, neither, stop/stops/stopped, lack+, dont/doesnt/didnt/cant/wont/isnt/wasnt/arent, cease+ to, refuse+ to`,
  be: "is/are/was/were/be/been/being, become/becomes, get/gets/got, match+, reflect+, equal+",
  still: `still, continue+, continue+ to, keep/keeps on, ${GO} on,
    carry/carries on, persist+ in`,
  secretly: "secretly, covertly, in secret, secret",
  last: "last, latest, most recent/recently",
  new: `new, updated, latest ${PLACE}/information, second ${PLACE}`,
  old: "old, previous, previously, prior, earlier, former, existing, same old",
  original: "original, originally",
  first:
    "first, initial, initially, at first, starting, started, began, start+ out, at the start/beginning, at the very start/beginning, in the beginning, to begin with",
  final: "final, finally, ultimate, eventual",
  second: "second",
  twice: "twice, more than once, multiple/several/2 times",
  only: "only",
  falsely: "falsely, wrongly, mistakenly, incorrectly, erroneously",
  truthfully: "truthfully, honestly",
  real: `real, really, actual, actually, true, truth, truthful, correct, right, accurate, current,
    currently, now, reality, honest,
    veridical, genuine, factual`,
  wrong: `wrong, false, incorrect, mistaken, outdated, stale, inaccurate, untrue, misleading, out of date,
    erroneous, obsolete, faulty, inaccurately, empty, bogus, ${GO} stale`,
};

const NOUNS = {
  thing: `${THING}, something, it, its, target, stuff, belongings`,
  nothing: `nothing, no ${THING}`,
  somewhere: `somewhere, a/some/one/any ${PLACE}, a/some certain/particular/specific/given ${PLACE}`,
  there: `there, that/this/same/said ${PLACE}, right there`,
  place: PLACE,
  where: "where, wherever",
  belief: `${BELIEF}, mental state/model/representation, belief state, what they/he/she believe+, what a/the person believe+,
    picture, impression, representation, mental picture/map, perspective, point of view`,
  news: `${NEWS}, statements/claims, what they/he/she is/are/was/were told, what was/is said, what they/he/she hear/hears/heard,
    story, account, hearsay, directions, heads up, announcement, assertion, communication`,
  eyes: `own eyes, what they/he/she ${SEE}, own observation/perception`,
  contrary: `otherwise, anything to contradict it, anything that contradicts it, anything different, evidence to the contrary, contrary/contradictory/new/conflicting evidence,
    any/new information/evidence to the contrary, evidence`,
  room: ROOM,
  what: "what, whatever",
};

const LINKS = {
  if: `if, whenever, provided, provided that, given that, supposing, suppose that, in cases/situations where, as soon as, as long as, in the event that, in case,
    any/every/each time, because, since, assuming, having`,
  when: "when, while, during, as, upon, at the time/moment, at the time of, by the time",
  onlyIf: "only if/when, only by/through/upon",
  unless: "unless, until, except when/if",
  before: "before, prior to",
  after: "after, once",
  therefore: "then, therefore, implies, lead/leads to, result/results in, cause/causes, means",
  and: "and, but, yet, and then, and later",
  so: "so, and so, hence, thus",
  or: "or, nor",
  without: "without",
  who: "who",
  by: "by",
  from: "from, out of",
};

const FILLERS = `the, a, an, that, this, these, some, any, all, both, either, to, into, onto, in, inside, at, on, of, for, about,
  regarding, with, within, will, would, can, could, must, should, shall, do/does/did/doing/done, made, direct, directed, arise/arises, has/have/had, hold/holds/held/holding,
  form+, develop+, acquire+, carry/carries, ${COME} to, end+ up, going to, able to, tend+ to, likely, most likely, probably,
  always, usually, typically, naturally, simply, just, also, too, as well, already, yet, directly, personally, immediately,
  automatically, accordingly, clearly, certainly, definitely, necessarily, correctly,
  nevertheless, again, back, together, own, themselves/himself/herself, located, situated, sitting, to get/fetch/retrieve/find it/them,
  to get/fetch/retrieve/find the ${THING}, which, other than that, at all, throughout, the whole/entire time, later, subsequent, subsequently, future, further, afterward/afterwards,
  publicly, privately, okay/ok, well, hmm, certain, specific, particular, physically, visually, explicitly, fact, ever, same, at a glance, meanwhile,
  in the meantime, firsthand, unknowingly, continuously, successfully, based on, according to,
  very, sits, next, every, where it happens/occurs, at least once, guided by, determined by, at some point, when deciding where to look, merely, instead, invariably, generally, normally, surely, inevitably, indeed, quickly, promptly, right away,
  bound to, sure to, expected to, wind/winds up, in accordance with, in line with, standing, stands, openly, off, up, long enough to,
  exactly, precisely, itself, respective, corresponding, resides, clear`;

const LISTS = { ...PEOPLE_WORDS, ...MODIFIERS, ...LINKS, ...VERBS, ...NOUNS, filler: FILLERS };

export type Word = keyof typeof LISTS;
export type PersonWord = keyof typeof PEOPLE_WORDS;

export function isPersonWord(word: string): word is PersonWord {
  return word in PEOPLE_WORDS;
}

export const VOCABULARY = phraseTable(phrasesOf(LISTS, (word: Word) => word));
