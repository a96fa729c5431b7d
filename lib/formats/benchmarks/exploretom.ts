import type { Metadata } from "#lib/schema/item.ts";
import type { OpenedFile } from "../format.ts";
import type { Source } from "../source.ts";
import { hasColumns, openAdapted } from "./common/adapted-table.ts";
import { linkByStory } from "./common/links.ts";
import { FALSE_BELIEF, TRUE_BELIEF } from "./common/rows.ts";
import { datasetOf, TERMS } from "./terms.ts";

/** The last member of a Python tuple such as `(['Ann'], 'key', 'container_location-True')`. */
const LAST_PARAMETER = /, (?:'([^']*)'|"([^"]*)")\)$/;

/** ExploreToM's table. The story is the list of events; its prose telling stays metadata. */
export async function openExploreTom(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "story_structure", "question", "expected_answer"))) return null;
  return openAdapted(source, {
    format: "exploretom",
    dataset: datasetOf("ExploreToM", source.stem, TERMS.exploreTom),
    adapt(cells) {
      if (cells.get("story") === null) cells.set("story", cells.take("story_structure"));
      if (cells.get("answer") === null) cells.set("answer", cells.take("expected_answer"));
      const [, single, double] = LAST_PARAMETER.exec(cells.text("qprop=params").trim()) ?? [];
      cells.add({
        ...exploreTomSlices(single ?? double, cells.take("qprop=nth_order")),
        story_type: cells.take("param=story_type"),
        ...linkByStory(cells.text("story")),
      });
    },
  });
}

/** A question of fact or memory has the order -1 in the file, and 0 everywhere else. */
export function exploreTomSlices(tag: string | undefined, nthOrder: unknown): Metadata {
  const order = Number.parseInt(String(nthOrder), 10);
  const [, bracketed, plain] = /^(?:<(\w+)>|(.*?)(?:-True|-False)?$)/.exec(tag ?? "") ?? [];
  return {
    question_type: (bracketed ?? plain) || null,
    question_order: Number.isNaN(order) ? null : Math.max(order, 0),
    belief: beliefOf(tag ?? ""),
  };
}

function beliefOf(tag: string): string | null {
  if (tag.endsWith("_location-True")) return TRUE_BELIEF;
  return tag.endsWith("_location-False") ? FALSE_BELIEF : null;
}
