import type { Action } from "#lib/story/events.ts";
import { isContainerNoun, isOpeningNoun, isRoomNoun } from "../grammar/nouns.ts";
import { verbOf } from "../grammar/verbs.ts";
import { NAME } from "./templates.ts";

const DEED = new RegExp(`^(${NAME}) (\\p{Ll}.{1,300})$`, "u");
const PHRASE_END = `to|with|from|in|into|on|onto|by|for|using|and|around|along|through|at|under|of|so|until|as|off|up|[a-z]+ly`;
const DEFINITE_PHRASE = new RegExp(
  String.raw`\bthe (.{1,80}?)(?=['’]s? |$| (?:${PHRASE_END})\b)( of(?= the\b))?`,
  "g",
);
const COLOUR =
  /(?: (?:a|neon|bright|dark|light|matte))* (?:red|orange|yellow|green|blue|purple|pink|black|white|gold|silver)$/;

/** ExploreToM's free-text changes, such as "Ann painted the kite blue". */
export function readStateChange(sentence: string, objects: string[]): Action | null {
  const [, who, state] = DEED.exec(sentence) ?? [];
  if (!who || !state || !isAlteration(state)) return null;
  const whole = [...state.matchAll(DEFINITE_PHRASE)].find((match) => !match[2])?.[1];
  const object =
    objects.find((name) => state.includes(`the ${name}`)) ?? whole?.replace(COLOUR, "");
  if (!object) return null;
  const isSetting = isOpeningNoun(object) || isRoomNoun(object) || isContainerNoun(object);
  return objects.includes(object) || !isSetting ? { kind: "change", who, object, state } : null;
}

const VERB_AND_REST = /^(?:[a-z]+ly )?([a-z-]+) (.+)/;
const NEW_THING = /^(?!the |it |his |her )\S+/;
const MANNER = /\b(?:with|using|by|for|to its|to an?|on the)\b|['’]s /;
const INTO_PLACE = /^the .{1,60} (?:to|into|in|inside|under|behind|from|out of) the /;
/** Other people, other clauses and denials may bear on who knows of the change. */
const COMPLICATION =
  /\b(?:not|never|secretly|while|when|before|after|but|then|if|left|hid|moved|took|put it)\b| \p{Lu}\p{Ll}+ (?:\p{Ll}+ed|was|saw)\b/u;

function isAlteration(deed: string): boolean {
  const [, form = "", rest = ""] = VERB_AND_REST.exec(deed) ?? [];
  const verbClass = verbOf(form)?.class;
  if (COMPLICATION.test(deed) || form.endsWith("s")) return false;
  if (verbClass === "alter") return !INTO_PLACE.test(rest) || MANNER.test(rest);
  if (INTO_PLACE.test(rest)) return false;
  if (verbClass === "put")
    return NEW_THING.test(rest) && / (?:on|onto|around|along|over) the /.test(rest);
  if (verbClass === "take") return form === "removed" && /['’]s | of the /.test(rest);
  if (verbClass === "go") return /^on the /.test(rest);
  if (verbClass === "open") return rest.startsWith("and ");
  return verbClass === undefined && form.endsWith("ed") && MANNER.test(rest);
}
