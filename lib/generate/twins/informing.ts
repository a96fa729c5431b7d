// Two of Ullman's changes (arXiv 2302.08399), each of which lets the truth out in another way.
import { eventOf } from "#lib/story/events.ts";
import type { World } from "#lib/story/world.ts";
import { continued, isTrueBelief, roomOf, type Source, subjectOf, type Twin } from "./twin.ts";

/** The believer was wrong and is now right, and that changes the shallowest belief asked about. */
function isInformed(twin: World, source: Source): boolean {
  const subject = subjectOf(source);
  const chain = subject?.chains[0];
  if (!subject || !chain) return false;
  const { matter } = subject;
  const believer = chain.slice(-1);
  return (
    !isTrueBelief(source.world, believer, matter) &&
    isTrueBelief(twin, believer, matter) &&
    twin.belief(chain, matter)?.value !== source.world.belief(chain, matter)?.value
  );
}

/** The container that ends up with the thing is transparent, and those asked about come to see it. */
export const seeThrough: Twin = {
  name: "see-through",
  keepsAnswers: false,
  *variants(source) {
    const { world, voice } = source;
    const subject = subjectOf(source);
    const remark = subject && voice.say("seeThrough", { place: subject.container });
    if (!subject || !remark || world.seeThrough?.includes(subject.container)) return;
    const { thing, container, chains } = subject;
    const room = roomOf(world, thing);
    const absent = [...new Set(chains[0])].filter((person) => !world.isWith(person, thing));
    const returns = absent.map((person) => eventOf({ kind: "enter", who: [person], room }, -1));
    const sentences = continued(source, returns);
    // The remark follows the thing's arrival there, and any note on who saw that.
    const placing = world.events.findLastIndex(
      (it) => "object" in it && "container" in it && it.container === container,
    );
    const placed = world.events[placing]?.sentence ?? 0;
    const next = world.events.find((it) => it.sentence > placed && it.kind !== "aside");
    if (sentences)
      yield { sentences: sentences.toSpliced(next?.sentence ?? world.sentences.length, 0, remark) };
  },
  isAchieved: isInformed,
};

/** Somebody who knows sends word of the truth to those asked about. */
export const testimony: Twin = {
  name: "testimony",
  keepsAnswers: false,
  *variants(source) {
    const { world } = source;
    const subject = subjectOf(source);
    if (!subject) return;
    const { thing: object, container, matter, chains } = subject;
    const knowers = world.cast.people.filter((person) => isTrueBelief(world, [person], matter));
    for (const who of knowers.filter((person) => person !== chains[0]?.at(-1))) {
      const to = [...new Set(chains[0])].filter((person) => person !== who);
      const told = eventOf(
        { kind: "tell", who, to, message: { kind: "container", object, container } },
        -1,
      );
      const sentences = continued(source, [told]);
      if (sentences) yield { sentences };
      if (!sentences || !source.voice.wordings.trust) continue;
      // The reader refuses a hearer's stated trust where they might have seen otherwise.
      yield { sentences: sentences.slice(0, -1) };
    }
  },
  isAchieved: isInformed,
};
