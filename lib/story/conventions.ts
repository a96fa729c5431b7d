import type { ConventionName } from "#lib/schema/convention.ts";

/** All that differs between benchmarks. The engine reads the switches and never the name. */
export interface Convention {
  title: string;
  /** The switches in plain sentences, for the screen. */
  assumptions: string[];
  /** Whether walking into a room shows what its containers hold. */
  seeThroughContainers: boolean;
  /** Whether people are in the scene until the story says otherwise. */
  startInScene: boolean;
  /** Whether finding a thing elsewhere shows that it is no longer in its old container. */
  infersRemoval: boolean;
  /** Whether words said aloud reach everybody, or only the speaker's room. */
  aloudReaches: "room" | "everybody";
  trust: "anybody" | "later-leaver";
  /** Whether having just watched where a thing went outweighs being told otherwise. */
  eyesOutweighWords: boolean;
  /** Whether speakers come to believe what they say. */
  sincereSpeakers: boolean;
  /** Whether talk is common knowledge, or only changes what speaker and hearer think of each other. */
  talkReaches: "any-depth" | "second-order";
  /** Whether every yes/no question on a thing's state restates something that was done to it. */
  statesAreParaphrased: boolean;
}

const SEEN_TOGETHER = "People see what happens in the room they are in, and see who else sees it.";
const OPAQUE = "Containers are opaque: walking into a room does not show what is inside them.";
const SEE_THROUGH = "Containers are see-through: walking into a room shows where its things are.";
const ENTER_FIRST = "People are in no room until the story puts them in one.";
const UNNOTICED = "Nobody notices that somebody is watching in secret, or is distracted.";

const EVERYDAY: Convention = {
  title: "Everyday",
  assumptions: [
    SEEN_TOGETHER,
    "People who are not said to be elsewhere are in the scene.",
    OPAQUE,
    "People believe what they are told, unless they saw otherwise and have not left or slept since.",
    "Speakers may lie, so their own words do not change what they believe.",
    UNNOTICED,
  ],
  seeThroughContainers: false,
  startInScene: true,
  infersRemoval: true,
  aloudReaches: "room",
  trust: "anybody",
  eyesOutweighWords: true,
  sincereSpeakers: false,
  talkReaches: "any-depth",
  statesAreParaphrased: false,
};

export const CONVENTIONS: Record<ConventionName, Convention> = {
  everyday: EVERYDAY,
  tomi: {
    ...EVERYDAY,
    title: "ToMi",
    assumptions: [
      SEEN_TOGETHER,
      ENTER_FIRST,
      SEE_THROUGH,
      "A thing whose room is not stated is in the room of the person who moves it.",
      "One person thinks that another will look where the thing was when both were last with it.",
    ],
    seeThroughContainers: true,
    startInScene: false,
  },
  "hi-tom": {
    ...EVERYDAY,
    title: "Hi-ToM",
    assumptions: [
      SEEN_TOGETHER,
      ENTER_FIRST,
      SEE_THROUGH,
      "A public claim reaches everybody, and a private one only its hearer.",
      "Hearers trust a speaker who left the room after them, and any speaker if they were not there.",
      "A trusting hearer believes the claim, and thinks that the speaker does.",
      "Speakers keep their own belief, and think that every hearer believes them.",
      "Claims change no belief that is three or more minds deep.",
    ],
    seeThroughContainers: true,
    startInScene: false,
    aloudReaches: "everybody",
    trust: "later-leaver",
    eyesOutweighWords: false,
    talkReaches: "second-order",
  },
  "explore-tom": {
    ...EVERYDAY,
    title: "ExploreToM",
    assumptions: [
      SEEN_TOGETHER,
      ENTER_FIRST,
      OPAQUE,
      "Walking in does show the people, containers and loose things there, and how things look.",
      "Learning which room a thing is in does not change which container it is thought to be in.",
      "Private talk reaches its hearer anywhere; talk out loud reaches the room.",
      "Speakers mean what they say, and are believed.",
      UNNOTICED,
    ],
    startInScene: false,
    infersRemoval: false,
    eyesOutweighWords: false,
    sincereSpeakers: true,
    statesAreParaphrased: true,
  },
};
