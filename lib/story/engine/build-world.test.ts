import { describe, expect, it } from "vitest";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { Matter } from "../question.ts";
import {
  BALL,
  contain,
  enter,
  leave,
  move,
  type Scripted,
  storyOf,
  tell,
} from "../testing/stories.ts";
import { buildWorld } from "./build-world.ts";

/** Asks by a chain such as "Ann Bo". */
function play(convention: ConventionName, script: Scripted[], matter: Matter = BALL) {
  const world = buildWorld(storyOf(script), convention);
  const ask = (chain: string): string | null =>
    world.belief(chain.split(" ").filter(Boolean), matter)?.value ?? null;
  return { world, ask };
}

const OPENING = [enter("hall", "Ann", "Bo", "Cy"), contain("jar")];
const MOVED_UNSEEN = [...OPENING, leave("Ann"), move("Bo", "tin")];

describe("seeing", () => {
  it("leaves somebody who went out with the old belief, and the others know it", () => {
    const { ask } = play("everyday", MOVED_UNSEEN);
    expect(["", "Ann", "Bo", "Bo Ann", "Bo Cy", "Cy Bo Cy Bo Ann"].map(ask)).toEqual([
      "tin",
      "jar",
      "tin",
      "jar",
      "tin",
      "jar",
    ]);
  });

  it("gives a belief at any moment, with the event that set it", () => {
    const { world } = play("everyday", MOVED_UNSEEN);
    expect([-1, 1, 2, 3].map((after) => world.belief(["Bo"], BALL, after))).toEqual([
      null,
      { value: "jar", event: 1 },
      { value: "jar", event: 1 },
      { value: "tin", event: 3 },
    ]);
    // Di is never said to be elsewhere.
    expect(world.perceivers(3)).toEqual(["Bo", "Cy", "Di"]);
    expect([world.isWith("Ann", "ball", 1), world.isWith("Ann", "ball")]).toEqual([true, false]);
  });

  it.each([
    ["everyday", "jar"],
    ["explore-tom", "jar"],
    ["tomi", "tin"],
    ["hi-tom", "tin"],
  ] as const)("under %s, has somebody who comes back think of the %s", (convention, place) => {
    expect(play(convention, [...MOVED_UNSEEN, enter("hall", "Ann")]).ask("Ann")).toBe(place);
  });

  it("shows somebody who looks inside that the thing is there, or is gone", () => {
    const look = (container: string): Scripted[] => [
      ...MOVED_UNSEEN,
      enter("hall", "Ann"),
      { kind: "inspect", who: "Ann", container },
    ];
    expect(["Ann", "Bo Ann"].map(play("everyday", look("tin")).ask)).toEqual(["tin", "tin"]);
    expect(play("everyday", look("jar")).ask("Ann")).toBeNull();
    expect(play("everyday", look("bag")).ask("Ann")).toBe("jar");
  });

  it("lets nobody notice a secret watcher or a lapse of attention", () => {
    const unseen = { ...move("Bo", "tin"), secretWatchers: ["Ann"], distracted: ["Cy"] };
    const { ask } = play("everyday", [...OPENING, leave("Ann"), unseen]);
    expect(["Ann", "Ann Bo", "Bo Ann", "Ann Bo Ann"].map(ask)).toEqual([
      "tin",
      "tin",
      "jar",
      "jar",
    ]);
    expect(["Cy", "Bo Cy", "Cy Bo"].map(ask)).toEqual(["jar", "tin", "jar"]);
  });

  it("lets the others know that somebody who is plainly asleep missed a move", () => {
    const unseen = { ...move("Bo", "tin"), distracted: ["Cy"], knownToMiss: ["Cy"] };
    const { ask } = play("everyday", [...OPENING, unseen]);
    expect(["Cy", "Bo Cy", "Bo Ann"].map(ask)).toEqual(["jar", "jar", "tin"]);
  });

  it("puts a thing in its mover's room, not in the room last entered", () => {
    const script = [enter("hall", "Ann"), enter("shed", "Bo"), contain("jar"), move("Ann", "tin")];
    expect(play("tomi", script).world.perceivers(2)).toEqual(["Ann"]);
  });

  it("takes people to be in the scene only under the everyday convention", () => {
    const script = [move("Ann", "jar"), enter("shed", "Bo"), move("Ann", "tin")];
    expect(["Bo", "Cy"].map(play("everyday", script).ask)).toEqual(["jar", "tin"]);
    expect(["Bo", "Cy"].map(play("explore-tom", script).ask)).toEqual([null, null]);
  });

  it("takes a carried thing out of its container, except for ExploreToM's people at the far end", () => {
    const carry: Scripted = { kind: "carry", who: "Bo", object: "ball", room: "shed" };
    const script = [...OPENING, enter("shed", "Ann"), carry];
    expect(["", "Ann", "Cy"].map(play("everyday", script).ask)).toEqual(["shed", "shed", "shed"]);
    expect(["", "Ann", "Cy"].map(play("explore-tom", script).ask)).toEqual(["shed", "jar", "shed"]);
  });

  it.each([
    ["painted the ball red", "yes"],
    ["put a bell inside the ball", null],
  ])("after somebody %s, gives a latecomer the belief %s", (state, belief) => {
    const change: Scripted = { kind: "change", who: "Ann", object: "ball", state };
    const script = [enter("hall", "Ann"), change, enter("hall", "Bo")];
    const { ask } = play("explore-tom", script, { kind: "state", object: "ball", state });
    expect(["Ann", "Bo", "Cy"].map(ask)).toEqual(["yes", belief, null]);
  });
});

describe("telling", () => {
  it("has a lie fool the hearer, and neither the liar, a bystander nor reality", () => {
    const { ask } = play("everyday", [...MOVED_UNSEEN, tell("Bo", ["Ann"], "bag")]);
    expect(["Ann", "Ann Bo", "Bo Ann", "Bo Ann Bo"].map(ask)).toEqual(Array(4).fill("bag"));
    expect(["", "Bo", "Cy", "Cy Ann"].map(ask)).toEqual(["tin", "tin", "tin", "jar"]);
  });

  it("has Hi-ToM's hearers trust those who left later, and changes nothing past second order", () => {
    const script = [...MOVED_UNSEEN, leave("Bo"), leave("Cy"), tell("Bo", null, "bag")];
    const { world, ask } = play("hi-tom", script);
    expect(["Ann", "Cy", "Di"].map((hearer) => world.trusts(hearer, 6))).toEqual([
      true,
      false,
      true,
    ]);
    expect(["Ann", "Ann Bo", "Bo Cy"].map(ask)).toEqual(["bag", "bag", "bag"]);
    expect(["Cy", "Cy Bo", "Ann Cy", "Bo Ann Bo"].map(ask)).toEqual(["tin", "tin", "jar", "jar"]);
  });

  it("carries words said outside to the others who went out, and not back in", () => {
    const { ask } = play("everyday", [...MOVED_UNSEEN, leave("Bo"), tell("Bo", null, "bag")]);
    expect(["Ann", "Cy"].map(ask)).toEqual(["bag", "tin"]);
  });

  it("spreads a topic to the room that hears it", () => {
    const message = { kind: "topic", topic: "party" } as const;
    const talk: Scripted = { kind: "tell", who: "Bo", to: null, message };
    const { ask } = play("everyday", [...OPENING, leave("Ann"), talk], message);
    expect(["Bo", "Cy Bo", "Ann", "Bo Ann"].map(ask)).toEqual(["yes", "yes", null, null]);
  });
});
