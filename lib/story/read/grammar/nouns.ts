import { wordSet } from "#lib/text/tokens.ts";

/** Where people go to be away from a story's scene. */
const OUTINGS = `garden yard backyard playground park school work shop store supermarket market mall
  street beach church hospital bank town cinema pool field forest woods class gym`;

const ROOMS =
  wordSet(`${OUTINGS} room kitchen bedroom bathroom hall hallway corridor lounge den study
  office garage attic basement cellar porch patio terrace balcony staircase stairs playroom sunroom
  laundry workshop crawlspace classroom library lab laboratory studio shed barn conservatory
  greenhouse nursery lobby foyer cafeteria canteen cafe café restaurant bakery toilet restroom loft
  courtyard pantry closet house home apartment flat building cabin tent area`);
const OUTING_NOUNS = wordSet(OUTINGS);

const CONTAINERS = wordSet(`box basket bag drawer cupboard cabinet chest crate bucket jar bottle tin
  can pot pan bowl cup mug vase envelope suitcase briefcase backpack rucksack handbag purse wallet
  case trunk locker safe fridge refrigerator freezer oven microwave bin barrel container bathtub tub
  sink wardrobe closet pantry dresser pocket sack pouch hamper carton toolbox lunchbox toybox
  tube`);

/** What is put here lies in plain view. */
const SURFACES = wordSet(`table desk shelf counter floor chair sofa couch bed bench stool rug carpet
  mat windowsill nightstand`);

const OPENINGS = wordSet("door doorway window keyhole curtain curtains crack gap camera");

const WOMEN = `mother mom mum mommy mummy mama sister daughter wife aunt grandmother grandma granny
  girl woman lady niece queen`;
const MEN = `father dad daddy papa brother son husband uncle grandfather grandpa boy man nephew king`;
const ROLES = wordSet(`${WOMEN} ${MEN} friend teacher neighbor neighbour cousin roommate flatmate
  classmate colleague coworker boss child kid baby student nurse doctor chef waiter cleaner janitor
  thief babysitter nanny maid librarian partner stranger visitor guest experimenter manager`);

const FEMALE = wordSet(`${WOMEN} mrs ms miss sally anne ann anna mary jane alice emma olivia sophia
  sofia sarah sara lisa lucy lily emily mia ella chloe amy kate katie julia laura maria susan sue
  hannah grace zoe eve eva ava amelia isabella charlotte elizabeth abigail evelyn carol clara beth
  jill jenny jessica linda molly nina nora rachel rose ruth sophie tina nadia priya may helen`);
const MALE = wordSet(`${MEN} mr maxi max john mark tom tim bob ben bill billy jack james peter paul
  david daniel mike michael joe josé jose luke liam noah oliver ethan lucas leo harry henry george
  fred frank ed eric adam andrew carl dan dave jacob jake jim matt nick omar owen ryan steve ted
  tommy will william felix hugo`);

const SAME_ROLE = new Map([
  ["mom", "mother"],
  ["mum", "mother"],
  ["mommy", "mother"],
  ["mummy", "mother"],
  ["dad", "father"],
  ["daddy", "father"],
  ["grandma", "grandmother"],
  ["grandpa", "grandfather"],
]);

export type Gender = "female" | "male";

function headOf(name: string): string {
  const words = name.toLowerCase();
  return words.slice(Math.max(words.lastIndexOf(" "), words.lastIndexOf("_")) + 1);
}

export const isRoomNoun = (name: string): boolean => ROOMS.has(headOf(name));
export const isOutingNoun = (name: string): boolean => OUTING_NOUNS.has(headOf(name));
export const isContainerNoun = (name: string): boolean => CONTAINERS.has(headOf(name));
export const isSurfaceNoun = (name: string): boolean => SURFACES.has(headOf(name));
export const isOpeningNoun = (name: string): boolean => OPENINGS.has(headOf(name));
export const isRoleNoun = (name: string): boolean => ROLES.has(headOf(name));

/** Words that mean wherever the story is set. */
export function isSceneNoun(name: string): boolean {
  return /^(?:(?:same )?room|house|home|apartment|flat|building|scene)$/i.test(name);
}

/** Equal for "Mom" and "mother". */
export function personKey(name: string): string {
  const key = name.toLowerCase();
  return SAME_ROLE.get(key) ?? key;
}

/** Used only to rule a person out as the one meant by "he" or "she". */
export function usualGender(name: string): Gender | undefined {
  const word = isRoleNoun(name) ? headOf(name) : (name.toLowerCase().split(/[ .]/)[0] ?? "");
  if (FEMALE.has(word)) return "female";
  return MALE.has(word) ? "male" : undefined;
}

/** Adjectives and relations that bear on nobody's beliefs. */
export const TRAITS =
  wordSet(`happy sad hungry thirsty tired bored excited angry cheerful naughty friends
  sisters brothers siblings twins classmates roommates playful curious kind nice present awake red
  blue green yellow brown black white big small large little old new heavy shiny pretty round warm
  cold quiet closed shut opaque wooden`);
