import type { Action } from "../events.ts";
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
  if (!who || !state) return null;
  const whole = [...state.matchAll(DEFINITE_PHRASE)].find((match) => !match[2])?.[1];
  const object =
    objects.find((name) => state.includes(`the ${name}`)) ?? whole?.replace(COLOUR, "");
  return object ? { kind: "change", who, object, state } : null;
}
