import { answerQuestion } from "../answer.ts";
import type { StoryQuestion } from "../question.ts";
import type { World } from "../world.ts";
import { readWhereQuestion } from "./where.ts";

const STILL_THERE =
  /^(?<view>[^,]{1,60}, )?(?<asked>(?:is|does) .{1,120}?)(?: still)? in its (?:initial|original) (?:location|place)(?<when>.{0,40})$/i;

/** "From Ann's perspective, is the hat in its initial location?" */
export function readFirstPlaceQuestion(text: string, world: World): StoryQuestion | null {
  const { view = "", asked, when } = STILL_THERE.exec(text)?.groups ?? {};
  const where = asked ? readWhereQuestion(`${view}where ${asked}${when}`, world) : null;
  if (!where) return null;
  const value = answerQuestion(world, { ...where, chain: [], moment: { kind: "beginning" } });
  return value === null ? null : { ...where, test: { kind: "believes", value } };
}
