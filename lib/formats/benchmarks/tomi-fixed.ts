import type { OpenedFile } from "../format.ts";
import type { Source } from "../source.ts";
import { hasColumns, openAdapted } from "./common/adapted-table.ts";
import { linkByStory } from "./common/links.ts";
import { datasetOf, TERMS } from "./terms.ts";
import { tomiSlices } from "./tomi-tags.ts";

/** ToMi with each container's room stated, as SimToM (Wilf et al.) publishes it. */
export async function openTomiFixed(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "story", "story_type", "question_type", "containers"))) {
    return null;
  }
  return openAdapted(source, {
    format: "tomi-fixed",
    dataset: datasetOf("Fixed ToMi", source.stem, TERMS.tomiFixed),
    // `containers` is in the story's order, which would tell the answer if it were the options.
    adapt(cells) {
      cells.add(tomiSlices(cells.text("question_type")));
      cells.add(linkByStory(cells.text("story")));
    },
  });
}
