import type { OpenedFile } from "../format.ts";
import type { Source } from "../source.ts";
import { hasColumns, openAdapted } from "./common/adapted-table.ts";
import { linkByStory } from "./common/links.ts";
import { datasetOf, TERMS } from "./terms.ts";

/** Each row has 18 outputs under six prompts. It is read as its one question, and keeps them all. */
export async function openTomChallenges(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "story_index", "short_answer", "question_type"))) return null;
  const storyColumn = (await hasColumns(source, "story")) ? "story" : "prompt";
  const opened = await openAdapted(source, {
    format: "tomchallenges",
    dataset: datasetOf("ToMChallenges", source.stem, TERMS.tomChallenges),
    adapt(cells) {
      cells.set("story", cells.take(storyColumn));
      cells.add({ full_answer: cells.take("answer"), ...linkByStory(cells.text("story")) });
      cells.set("answer", String(cells.take("short_answer")).replace(/\.$/, ""));
    },
  });
  opened.notices.push(
    `The models' outputs were kept as metadata. To read one column as a run, add for example --map story=${storyColumn},answer=short_answer,output=qa_gpt4_pred.`,
  );
  return opened;
}
