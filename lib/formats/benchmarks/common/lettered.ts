import { badFile, type Place, quote } from "#lib/formats/faults.ts";
import { letterPosition } from "#lib/text/options.ts";

const LETTER = /^\(?([A-Z])[).:：．、]?$/i;

/** The text of the option that a gold letter names, so that gold survives a change of order. */
export function optionAt(letter: string, options: string[], place: Place): string {
  const [, bare] = LETTER.exec(letter.trim()) ?? [];
  const option = bare && options[letterPosition(bare)];
  if (option) return option;
  throw badFile(place, `the answer ${quote(letter)} is not the letter of an option. Correct it.`);
}
