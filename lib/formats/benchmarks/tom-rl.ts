import type { Metadata } from "#lib/schema/item.ts";
import type { OpenedFile } from "../format.ts";
import { isObject } from "../json/parse-json.ts";
import type { Source } from "../source.ts";
import { hasColumns, openAdapted } from "./common/adapted-table.ts";
import { linkByStory } from "./common/links.ts";
import { exploreTomSlices } from "./exploretom.ts";
import { datasetOf, TERMS } from "./terms.ts";
import { tomiSlices } from "./tomi-tags.ts";

const DATA_SOURCES = new Set<unknown>(["hi_tom", "explore_tom", "tomi"]);

/** ToM-RL's training and test files, which mix Hi-ToM, ExploreToM and ToMi questions. */
export async function openTomRl(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "story", "data_source", "reward_model"))) return null;
  if (!DATA_SOURCES.has((await source.firstRecord())?.cells.get("data_source"))) return null;
  return openAdapted(source, {
    format: "tom-rl",
    dataset: datasetOf("ToM-RL", source.stem, TERMS.tomRl),
    adapt(cells) {
      // These repeat the story and the answer, or are the same in every row.
      for (const name of ["prompt", "reward_model", "ability"]) cells.take(name);
      const extra = cells.get("extra_info");
      if (isObject(extra)) {
        cells.take("extra_info");
        cells.add(slicesOf(cells.text("data_source"), extra));
      }
      cells.add(linkByStory(cells.text("story")));
    },
  });
}

/** One name in `extra_info` means different things by source. The training file has a dummy key. */
function slicesOf(dataSource: string, extra: Metadata): Metadata {
  const { key: _dummy, question_type: type, question_type2: secondType, ...others } = extra;
  if (typeof type !== "string") return others;
  if (dataSource === "tomi") return { ...others, ...tomiSlices(String(secondType), type) };
  return { ...others, ...exploreTomSlices(type, extra.question_order) };
}
