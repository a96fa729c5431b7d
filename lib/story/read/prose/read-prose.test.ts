import { describe, expect, it } from "vitest";
import { analyseItem } from "#lib/story/analyse-item.ts";
import { readStory } from "../read-story.ts";

const PUTS = "Sally puts her marble in the basket.";
const GOES = `${PUTS} She goes outside.`;
const MOVED = `${GOES} Anne moves it to the box.`;

function answer(story: string, question = "Where will Sally look for the marble?"): string | null {
  return analyseItem({ story, question, choices: null }).answer;
}

describe("everyday stories", () => {
  it.each([
    "Sally puts her marble in the basket and goes outside. While she is away, Anne moves it to the box.",
    "sally puts the marble in the basket then she leaves then anne moves it to the box",
    "Before leaving the room, Sally hid a marble in the basket. It was moved to the box by Anne.",
    "The basket holds a marble. Sally left for school, and then Anne slid it into the box.",
    `${GOES} Anne takes the marble out of the basket and hides it in her box. Sally comes back.`,
    `${PUTS} Anne moves it to the box after Sally leaves.`,
    `${PUTS} While Sally is in the garden, her mother moves it to the box.`,
    `${PUTS} While Sally is distracted, Anne moves it to the box.`,
    `${PUTS} Anne moves it to the box without Sally noticing.`,
    `${PUTS} Anne moves it to the box. Sally doesn't notice.`,
    `${PUTS} Sally falls asleep. Anne moves it to the box. Sally wakes up.`,
  ])("leaves Sally with her old belief: %s", (story) => {
    expect(answer(story)).toBe("basket");
  });

  it.each([
    `${PUTS} Before Sally leaves, Anne moves it to the box.`,
    `${MOVED} Sally watches through the window.`,
    `${GOES} Sally secretly sees Anne move the marble to the box.`,
    `${MOVED} Anne calls Sally and tells her that the marble is in the box.`,
    `${MOVED} Sally comes back and looks in the box.`,
    `${GOES} Anne lies to Sally that the marble is in the box.`,
  ])("gives Sally a new belief: %s", (story) => {
    expect(answer(story)).toBe("box");
  });

  it.each([
    `${MOVED} Unknown to Anne, Sally is watching through the window.`,
    `${PUTS} Sally falls asleep. Anne moves it to the box.`,
  ])("has Anne think that Sally missed it: %s", (story) => {
    expect(answer(story, "Where does Anne think Sally will look for the marble?")).toBe("basket");
  });
});

describe("abstaining", () => {
  it.each([
    [GOES, "Anne does not move it to the box."],
    [GOES, "Anne might move it to the box."],
    [GOES, "If Anne moves it to the box, Sally cries."],
    [GOES, "Anne moves it to the glass box."],
    [GOES, "Anne puts it on the basket."],
    [GOES, "Anne takes the marble."],
    [GOES, "Anne eats it."],
    [GOES, "Anne had moved it to the box."],
    [GOES, "The label on the box says marbles."],
    [MOVED, "Sally hears a noise."],
    [MOVED, "Then Sally peeks through the window."],
    [`${PUTS} Anne moves it to the box.`, "Sally is away."],
    [`${PUTS} Sally and Anne smile.`, "She leaves."],
    [PUTS, "Sally leaves while Anne moves it to the box."],
  ])("after %s names: %s", (opening, text) => {
    expect(readStory(`${opening} ${text}`)).toMatchObject({ kind: "unread", text });
  });
});
