import { badFile } from "../faults.ts";
import type { OpenedFile } from "../format.ts";
import type { Source } from "../source.ts";
import { parseChoices } from "../table/choices.ts";
import { hasColumns, openAdapted } from "./common/adapted-table.ts";
import { linkByStory } from "./common/links.ts";
import { datasetOf, TERMS } from "./terms.ts";
import { tomiSlices } from "./tomi-tags.ts";

/** ToMi with the people who perceive each sentence (Jung et al. 2024). */
export async function openPerceptTomi(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "story", "qTypeRaw", "perceivers"))) return null;
  return openAdapted(source, {
    format: "percept-tomi",
    dataset: datasetOf("Percept-ToMi", source.stem, TERMS.perceptTomi),
    adapt(cells) {
      const sentences = parseChoices(cells.get("story"));
      if (!sentences) {
        throw badFile(cells.place, "the story is not a list of sentences. Write it as ['…', '…'].");
      }
      const story = sentences.map((text) => (text.endsWith(".") ? text : `${text}.`)).join("\n");
      cells.set("story", story);
      cells.add({ id: cells.take("index"), ...linkByStory(story) });
      cells.add(tomiSlices(String(cells.take("qTypeRaw"))));
    },
  });
}
