// `<a|b>` is a verb in the present and the past, and `{name}` is a slot. `{is}` and `{s}` agree
// with a subject that may be several people or a plural thing.

export type Line =
  | "be"
  | "enter"
  | "return"
  | "leave"
  | "place"
  | "put"
  | "move"
  | "carry"
  | "message"
  | "announce"
  | "trust"
  | "doubt"
  | "spy"
  | "sleep"
  | "wake"
  | "miss"
  | "label"
  | "conceal"
  | "look"
  | "seeThrough"
  | "liking";

export type Wordings = Partial<Record<Line, string[]>>;

export const ORDINARY: Wordings = {
  be: [
    "{who} {is} in the {room}.",
    "{who} {is} sitting in the {room}.",
    "{who} {is} working in the {room}.",
  ],
  enter: [
    "{who} <enter{s}|entered> the {room}.",
    "{who} <come{s}|came> into the {room}.",
    "{who} <walk{s}|walked> into the {room}.",
  ],
  return: [
    "{who} <come{s}|came> back into the {room}.",
    "{who} <return{s}|returned> to the {room}.",
    "{who} <walk{s}|walked> back into the {room}.",
  ],
  leave: [
    "{who} <leave{s}|left> the {room}.",
    "{who} <walk{s}|walked> out of the {room}.",
    "{who} <step{s}|stepped> out of the {room}.",
  ],
  place: ["The {thing} {is} in the {place}."],
  put: [
    "{who} <put{s}|put> the {thing} in the {place}.",
    "{who} <place{s}|placed> the {thing} in the {place}.",
    "{who} <put{s}|put> the {thing} away in the {place}.",
  ],
  move: [
    "{who} <move{s}|moved> the {thing} to the {place}.",
    "{who} <move{s}|moved> the {thing} from the {source} to the {place}.",
    "{who} <take{s}|took> the {thing} out of the {source} and <put{s}|put> {it} in the {place}.",
    "{who} <transfer{s}|transferred> the {thing} to the {place}.",
  ],
  carry: ["{who} <carries|carried> the {thing} to the {place}."],
  message: [
    "{who} <texts|texted> {hearers} that the {thing} {is} in the {place}.",
    "{who} <messages|messaged> {hearers} that the {thing} {is} in the {place}.",
  ],
  announce: ["{who} <announces|announced> that the {thing} {is} in the {place}."],
  trust: ["{who} <believe{s}|believed> {speaker}."],
  doubt: ["{who} <doubt{s}|doubted> {speaker}."],
  spy: [
    "{who} secretly <watch{es}|watched> this through the window and then <walk{s}|walked> away.",
    "{who} <see{s}|saw> this through the window without being noticed, and then <walk{s}|walked> away.",
  ],
  sleep: ["{who} <fall{s}|fell> asleep."],
  wake: ["{who} <wake{s}|woke> up."],
  miss: ["{who} <do{es}|did> not notice."],
  label: [
    'There <is|was> a closed {place} labelled "{thing}" on the table.',
    'On the table <is|was> a closed {place} marked "{thing}".',
  ],
  conceal: [
    "The {place} really <holds|held> {thing}, not {label}.",
    "The {place} <is|was> actually full of {thing}.",
  ],
  look: ["{who} <look{s}|looked> inside the {place}{together} and <close{s}|closed> it again."],
  seeThrough: [
    "The {place} <is|was> transparent, so anyone in the room <can|could> see what <is|was> inside.",
    "The {place} <is|was> made of clear plastic, so anyone in the room <can|could> see into it.",
  ],
  liking: [
    "{who} <likes|liked> {thing}.",
    "{who} <hates|hated> {thing}.",
    "{who} <loves|loved> {thing}.",
  ],
};

/** No story outside the held-out split has any of these. */
export const HELD_OUT: Wordings = {
  be: ["{who} {is} standing in the {room}.", "{who} {is} waiting in the {room}."],
  enter: ["{who} <arrive{s}|arrived> in the {room}."],
  return: [
    "{who} <re-enter{s}|re-entered> the {room}.",
    "{who} <stroll{s}|strolled> back into the {room}.",
  ],
  leave: [
    "{who} <hurr{ies}|hurried> out of the {room}.",
    "{who} <head{s}|headed> out of the {room}.",
  ],
  place: ["The {thing} {is} inside the {place}."],
  put: [
    "{who} <tuck{s}|tucked> the {thing} into the {place}.",
    "{who} <stow{s}|stowed> the {thing} inside the {place}.",
  ],
  move: [
    "{who} <shift{s}|shifted> the {thing} into the {place}.",
    "{who} <remove{s}|removed> the {thing} from the {source} and <drop{s}|dropped> {it} into the {place}.",
  ],
  message: ["{who} <emails|emailed> {hearers} that the {thing} {is} inside the {place}."],
  trust: ["{who} <trust{s}|trusted> {speaker}."],
  spy: [
    "{who} covertly <observe{s}|observed> this through the keyhole and then <wander{s}|wandered> off.",
  ],
  sleep: ["{who} <take{s}|took> a nap."],
  wake: ["{who} <awaken{s}|awoke>."],
  label: ['A closed {place} labelled "{thing}" <stands|stood> on the shelf.'],
  conceal: ["In fact, the {place} <contains|contained> {thing} instead of {label}."],
  look: ["{who} <peer{s}|peered> into the {place}{together} and <shut{s}|shut> it again."],
  seeThrough: [
    "The {place} <is|was> see-through, so everybody in the room <can|could> see inside.",
  ],
  liking: ["{who} <adores|adored> {thing}.", "{who} <detests|detested> {thing}."],
};

/** The benchmarks' own templates, for a sentence added to one of their stories. */
export const TOMI: Wordings = {
  be: ["{who} is in the {room}."],
  enter: ["{who} entered the {room}."],
  return: ["{who} entered the {room}."],
  leave: ["{who} exited the {room}."],
  message: ["{who} privately told {hearers} that the {thing} is in the {place}."],
  liking: ["{who} likes the {thing}.", "{who} dislikes the {thing}."],
};

export const EXPLORE_TOM: Wordings = {
  ...TOMI,
  leave: ["{who} left the {room}."],
  put: ["{who} moved the {thing} to the {place}."],
  move: ["{who} moved the {thing} to the {place}."],
  place: ["The {thing} is in the {place}."],
  message: ["{who} told privately to {hearers} that the {thing} is in the {place}."],
};
