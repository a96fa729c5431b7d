// Twins whose events, or whose events that matter, are the original's.
import { narrate, narrateEach } from "../telling/narrate.ts";
import { CONTAINERS, TASTES, THINGS } from "../vocabulary.ts";
import type { Twin } from "./twin.ts";

export const paraphrase: Twin = {
  name: "paraphrase",
  keepsAnswers: true,
  *variants({ world, otherVoice }) {
    const voice = otherVoice.avoiding(world.sentences);
    const whole = world.seeThrough?.length ? null : narrate(world.events, voice);
    // A benchmark's stock phrases choose its convention, so there only the moves are reworded at first.
    if (whole && world.convention === "everyday") yield { sentences: whole };
    const fresh = narrateEach(world.events, voice);
    const sentences = world.sentences.flatMap((text, sentence) => {
      const [event, another] = world.events.filter((it) => it.sentence === sentence);
      const isPlainMove = event?.kind === "move" && !another && event.notedIn.length === 0;
      return (isPlainMove && fresh[world.events.indexOf(event)]) || text;
    });
    yield { sentences };
    if (whole) yield { sentences: whole };
  },
  isAchieved(twin, { world }) {
    const kept = world.sentences.filter((sentence) => twin.sentences.includes(sentence));
    return kept.length < world.sentences.length / 2;
  },
};

/** Likings, and where it can be read, another thing in a container that is named last. */
export const distractors: Twin = {
  name: "distractors",
  keepsAnswers: true,
  *variants({ world, voice, random }) {
    const text = world.sentences.join(" ");
    const unused = (names: string[]): string[] =>
      random.shuffle(names.filter((it) => !text.includes(it)));
    const breaks = world.events
      .filter(({ kind }) => kind === "leave" || kind === "enter")
      .map((it) => it.sentence + 1);
    const places = random.shuffle([...new Set([...breaks, world.sentences.length])]).slice(0, 3);
    const tastes = unused(TASTES);
    const likings = places.map((_, at) =>
      voice.say("liking", { who: [random.pick(world.cast.people)], thing: tastes[at] ?? "rain" }),
    );
    const sentences = world.sentences.flatMap((sentence, index) => [
      sentence,
      ...likings.flatMap((liking, at) => (liking && places[at] === index + 1 ? liking : [])),
    ]);
    const [thing, place] = [unused(THINGS)[0], unused(CONTAINERS)[0]];
    const decoy = thing && place && voice.say("place", { thing, place });
    if (decoy && world.convention === "everyday") yield { sentences: [...sentences, decoy] };
    yield { sentences };
    yield { sentences: [...world.sentences, ...likings.filter((liking) => liking !== null)] };
  },
};
