import { type Gender, usualGender } from "#lib/story/read/grammar/nouns.ts";

const listOf = (names: string): string[] => names.split(/,\s+/);

export const NAMES: Record<Gender | "either", string[]> = {
  female:
    listOf(`Alice, Amara, Anna, Beatriz, Chloe, Clara, Daria, Elena, Emma, Farah, Greta, Hannah,
    Ingrid, Julia, Keiko, Laura, Leila, Lucy, Maria, Mei, Nadia, Nora, Olga, Priya, Ruth, Sally, Sofia,
    Tara, Uma, Vera, Yasmin, Zoe`),
  male: listOf(`Adam, Ahmed, Arjun, Ben, Bruno, Carlos, David, Diego, Emil, Felix, George, Hassan,
    Henry, Hugo, Ivan, Jamal, Kenji, Kofi, Leo, Liam, Mateo, Noah, Omar, Oscar, Pablo, Peter, Ravi,
    Stefan, Tariq, Tom, Victor, Yusuf`),
  either: listOf(
    "Alex, Ari, Casey, Charlie, Eden, Jamie, Jordan, Kim, Morgan, Noor, Quinn, Riley, Robin, Taylor",
  ),
};

export const ROOMS =
  listOf(`kitchen, office, classroom, workshop, studio, library, lounge, playroom,
  garage, cabin, dining room, living room`);

/** None of them shows what it holds. */
export const CONTAINERS =
  listOf(`box, drawer, cupboard, suitcase, backpack, chest, locker, tin, trunk,
  cabinet, briefcase, toolbox, bag, hamper, pouch`);

export const THINGS = listOf(`key, marble, coin, ticket, pen, apple, ball, scarf, spoon, glove,
  notebook, photo, necklace, map, candle, torch, postcard, medal, toy car, lemon`);

export const PACKAGES = listOf("tin, box, carton, tube, bag, pouch");
export const TREATS = listOf(`biscuits, sweets, crayons, raisins, peanuts, toffees, crackers, mints,
  chocolates, almonds`);
export const SURPRISES =
  listOf(`pencils, buttons, pebbles, screws, shells, beads, coins, corks, nails,
  stamps`);

/** Things to like or dislike, none of which is ever put anywhere. */
export const TASTES = listOf(
  "plums, olives, mangoes, radishes, cherries, mushrooms, tulips, walnuts",
);

export function genderOf(name: string): Gender | undefined {
  if (NAMES.female.includes(name)) return "female";
  return NAMES.male.includes(name) ? "male" : usualGender(name);
}
