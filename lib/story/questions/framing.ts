/** A question on where something is, without the phrases around its core. */
export interface Framing {
  unit: "place" | "container" | "room";
  core: string;
  /** The words that name who comes back, as in "When Sally comes back". */
  returner: string;
  /** The words that name whose view is asked for, as in "According to Sally". */
  viewpoint: string;
}

const RETURNING = String.raw`(?:(?:comes?|came|gets?|got|is|coming) (?:back|home)|return(?:s|ed|ing)?|re-?enters?)\b`;
const RETURNER = "(?:([^ ,?]{1,40}(?: [^ ,?]{1,40})?) )?";
const RETURN_TO = "(?: (?:to |into |from )?(?:the |her |his )?[a-z_]{1,30}(?: room| yard)?)?";
const ON_RETURN = `(?:when|after|once|now that|upon|on) ${RETURNER}${RETURNING}${RETURN_TO}`;
const RETURN_FIRST = new RegExp(
  `^(?:${ON_RETURN},?|${RETURNER}${RETURNING}${RETURN_TO}\\.) (?=(?:where|in which|which|what|will|does) )`,
  "i",
);
const RETURN_LAST = new RegExp(String.raw`,? ${ON_RETURN}\??$`, "i");
const CONNECTIVE = /^(?:so|now|then|and),? /i;
const VIEWPOINT =
  /^(?:according to ([^,]{1,40})|from ([^,]{1,40})['’]s? (?:perspective|point of view)), /i;
const NARRATOR = /^from (?:the )?narrator['’]s perspective, /i;
const OPENER = /^(?:where(?:['’]s)?|(?:in |at )?(?:which|what) (container|room|place|location))\b/i;
const FIRST_PLACE =
  /\b(?:where|what|which)(?: is|['’]s| will be| would be) the first (?:place|spot|location)(?: where)?\b/i;
/** The end of "Sam will look for the ball in the ___". */
const BLANK = / (?:in|inside) the[ _.…:?]{0,40}$/i;
const PLACE = String.raw`(?:in |inside )?the [^\s,?]{1,30}(?: [^\s,?]{1,30}){0,2}?`;
/** The two places that end "Will Sally look in the basket or the box?". */
const ALTERNATIVES = new RegExp(String.raw`(?:[,:?] | (?=in))${PLACE},? or ${PLACE}\??$`, "i");

/** A sentence to be completed asks "where", after any lead-in. */
function asQuestion(text: string): string {
  if (!BLANK.test(text)) return text;
  return text.replace(BLANK, "").replace(/^(?:[^,]{1,200}, )?/, "$&where ");
}

/** `null` where the question does not ask for a place. */
export function readFraming(question: string): Framing | null {
  let core = asQuestion(question)
    .replace(FIRST_PLACE, "where")
    .replace(NARRATOR, "")
    .replace(/ (?:located|precisely)\b/gi, "")
    .replace(/ (?:by|in)(?= the (?:end|beginning) of the story)/i, " at");
  const cut = (phrase: RegExp): RegExpExecArray | null => {
    const match = phrase.exec(core);
    if (match) core = core.slice(0, match.index) + core.slice(match.index + match[0].length);
    return match;
  };
  cut(CONNECTIVE);
  const view = cut(VIEWPOINT);
  const onReturn = cut(RETURN_FIRST) ?? cut(RETURN_LAST);
  const alternatives = cut(ALTERNATIVES);
  cut(/ do you think\b/i);
  const opener = cut(OPENER);
  if (!opener && !alternatives) return null;
  const unit = opener?.[1]?.toLowerCase();
  return {
    unit: unit === "container" || unit === "room" ? unit : "place",
    core,
    returner: onReturn?.[1] ?? onReturn?.[2] ?? "",
    viewpoint: view?.[1] ?? view?.[2] ?? "",
  };
}
