import type { OpenedFile } from "../format.ts";
import type { Source } from "../source.ts";
import { hasColumns, openAdapted } from "./common/adapted-table.ts";
import { linkByStory } from "./common/links.ts";
import { datasetOf, TERMS } from "./terms.ts";

/** It tells a model how to reply, which is a strategy's job and no part of the story. */
const INSTRUCTION = /^\s*Read the following story[^\n]*\n/;

/** `Hi-ToM_data.json`, which has each question twice: for CoTP and for VP prompting. */
export async function openHiTom(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "story", "deception", "story_length", "question_order"))) {
    return null;
  }
  return openAdapted(source, {
    format: "hi-tom",
    dataset: datasetOf("Hi-ToM", source.stem, TERMS.hiTom),
    adapt(cells) {
      const story = cells.get("story");
      if (typeof story === "string") cells.set("story", story.replace(INSTRUCTION, ""));
      if (cells.get("id") === null) cells.add({ id: cells.take("sample_id") });
      cells.add(linkByStory(cells.text("story")));
    },
  });
}
