import { LINK_COLUMN, type Metadata } from "#lib/schema/item.ts";
import { badFile } from "../faults.ts";
import type { OpenedFile } from "../format.ts";
import type { Source } from "../source.ts";
import { parseChoices } from "../table/choices.ts";
import { hasColumns, openAdapted } from "./common/adapted-table.ts";
import { optionAt } from "./common/lettered.ts";
import { datasetOf, TERMS } from "./terms.ts";

const QUESTION_TYPES = new Map([
  ["aware", "mental_state"],
  ["action", "behavior"],
  ["judge", "judgment"],
]);

/** An id is the story's, followed by the kind of question: `gen12_sev1_aware`. */
export function simpleTomSlices(id: string): Metadata {
  const cut = id.lastIndexOf("_");
  const type = QUESTION_TYPES.get(id.slice(cut + 1));
  return type ? { question_type: type, [LINK_COLUMN]: id.slice(0, cut) } : {};
}

/** The official files, one for each kind of question. */
export async function openSimpleTom(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "story", "scenario_name", "choices", "answerKey"))) return null;
  // All three are published under the name "test", in folders named after their questions.
  const firstId = String((await source.firstRecord())?.cells.get("id"));
  const type = simpleTomSlices(firstId).question_type;
  const part = type && source.stem.startsWith("test") ? `${type} ${source.stem}` : source.stem;
  return openAdapted(source, {
    format: "simpletom",
    dataset: datasetOf("SimpleToM", part, TERMS.simpleTom),
    adapt(cells) {
      const choices = parseChoices(cells.get("choices"));
      if (!choices) {
        throw badFile(cells.place, 'the choices cannot be read. Write them as {"text": […]}.');
      }
      cells.set("choices", choices);
      cells.set("answer", optionAt(String(cells.take("answerKey")), choices, cells.place));
      cells.add(simpleTomSlices(cells.text("id")));
    },
  });
}

/** The ToM_Router project's table, which has the right answer but not the wrong option. */
export async function openSimpleTomRouter(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "source_dataset", "context", "requires_tom"))) return null;
  return openAdapted(source, {
    format: "simpletom-router",
    dataset: datasetOf("SimpleToM", source.stem, TERMS.simpleTom),
    reasonToSkip: (cells) =>
      cells.text("source_dataset") === "simpletom"
        ? null
        : "Rows from sources other than SimpleToM were left out, since its terms do not cover them",
    adapt(cells) {
      const id = String(cells.take("sample_id")).replace(/^simpletom_/, "");
      cells.set("story", cells.take("context"));
      cells.add({ id, [LINK_COLUMN]: simpleTomSlices(id)[LINK_COLUMN] });
    },
  });
}
