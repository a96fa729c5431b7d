import type { Chain } from "#lib/story/question.ts";
import { isOrAre } from "#lib/text/wording.ts";
import type { Random } from "../stats/random.ts";
import type { Plot } from "./plots/plot.ts";
import { genderOf } from "./vocabulary.ts";

export type QuestionKind = "reality" | "perception" | "belief" | "action" | "judgement";

export interface Asked {
  kind: QuestionKind;
  text: string;
}

/** "does Ann think that Bo thinks" */
function thinkers(chain: Chain, verb: string): string {
  const [first, ...inner] = chain;
  return [`does ${first} ${verb}`, ...inner.map((person) => `${person} ${verb}s`)].join(" that ");
}

export function beliefQuestion(matter: Plot["matter"], chain: Chain, verb = "think"): string {
  if (matter.kind === "contents")
    return `What ${thinkers(chain, verb)} is in the ${matter.container}?`;
  return `Where ${thinkers(chain, verb)} the ${matter.thing} ${isOrAre(matter.thing)}?`;
}

function judgement(person: string, thing: string, container: string): Asked {
  const pronoun = genderOf(person) === "male" ? "he" : "she";
  const deed = `${person} looks for ${thing} in the ${container}`;
  return { kind: "judgement", text: `${deed}. Is that reasonable, given what ${pronoun} knows?` };
}

function transferQuestions(
  { world, matter }: Plot,
  thing: string,
  person: string,
  random: Random,
): Asked[] {
  const moves = world.events.flatMap((event, index) =>
    event.kind === "move" ? { ...event, isSeen: world.perceivers(index).includes(person) } : [],
  );
  const others = random.shuffle(moves.slice(1).filter((move) => move.who !== person));
  const wantsSeen = random.chance(0.35);
  const move = others.find(({ isSeen }) => isSeen === wantsSeen) ?? others[0];
  const believed = world.belief([person], matter)?.value ?? "";
  // The telling mistake is to go by the real place. Where that is the believed one, by the last before it.
  const rival = moves.findLast(({ container }) => container !== believed)?.container ?? believed;
  const seen = move && `Did ${person} see ${move.who} move the ${thing} to the ${move.container}?`;
  return [
    { kind: "reality", text: `Where is the ${thing} ${random.pick(["now", "really"])}?` },
    ...(seen ? [{ kind: "perception", text: seen } as const] : []),
    { kind: "belief", text: beliefQuestion(matter, [person], random.pick(["think", "believe"])) },
    {
      kind: "action",
      text: `Where will ${person} ${random.pick(["look", "search", "first look"])} for the ${thing}?`,
    },
    judgement(person, `the ${thing}`, random.chance(0.55) ? believed : rival),
  ];
}

/** Where the contents are swapped, what counts is whether that was seen. */
function perceptionOfContents(
  { events }: Plot["world"],
  container: string,
  person: string,
): Asked[] {
  const swap = events.find((event) => event.kind === "move");
  if (swap?.who === person) return [];
  const text = swap
    ? `Did ${person} see ${swap.who} move the ${swap.object} to the ${swap.container}?`
    : `Did ${person} look inside the ${container}?`;
  return [{ kind: "perception", text }];
}

function contentsQuestions(
  { world, matter }: Plot,
  container: string,
  person: string,
  random: Random,
): Asked[] {
  // Nothing says where somebody would look for a substitute that they have never come across.
  const isUnheardOf = (thing: string): boolean =>
    world.events.some((event) => event.kind === "move" && event.object === thing) &&
    world.belief([person], { kind: "container", thing }) === null;
  const sought = (): string => random.pick(world.cast.objects.filter((it) => !isUnheardOf(it)));
  return [
    { kind: "reality", text: `What is really in the ${container}?` },
    ...perceptionOfContents(world, container, person),
    { kind: "belief", text: beliefQuestion(matter, [person], random.pick(["think", "believe"])) },
    { kind: "action", text: `Will ${person} look for ${sought()} in the ${container}?` },
    judgement(person, sought(), container),
  ];
}

/** Five linked questions on the first chain's one person, and a nested belief for each other chain. */
export function linkedQuestions(plot: Plot, [first, ...nested]: Chain[], random: Random): Asked[] {
  const { matter } = plot;
  const person = first?.[0] ?? "";
  const linked =
    matter.kind === "contents"
      ? contentsQuestions(plot, matter.container, person, random)
      : transferQuestions(plot, matter.thing, person, random);
  const deeper = nested.map(
    (chain): Asked => ({ kind: "belief", text: beliefQuestion(matter, chain) }),
  );
  return [...linked, ...deeper];
}
