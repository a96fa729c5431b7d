import { z } from "zod";
import { FAMILY_COLUMN, LINK_COLUMN } from "#lib/schema/item.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { hasColumns } from "./common/adapted-table.ts";
import { expandRecords, FALSE_BELIEF, itemRow, TRUE_BELIEF } from "./common/rows.ts";
import { shapedRecords, Text } from "./common/shapes.ts";
import { withShuffledOptions } from "./common/shuffle.ts";
import { datasetOf, TERMS } from "./terms.ts";

const Slot = z.enum(["o1", "o2"]);
const Common = z.object({
  txt: Text,
  o1: Text,
  o2: Text,
  truth: Slot,
  belief: Slot,
  type: Text,
  idx: z.union([z.number(), z.string()]),
});
const Transfer = Common.extend({ q1: Text, q2: Text, q3: Text });
const Contents = Common.extend({ ctr: Text });
type Template = z.infer<typeof Transfer> | z.infer<typeof Contents>;

const CONDITION_NAMES = new Map([
  ["fb", "false_belief"],
  ["tb", "true_belief"],
]);

/** Adversarial variants of the unexpected-contents and unexpected-transfer tasks. */
export async function openAdvCsfb(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "txt", "o1", "o2", "truth", "belief"))) return null;

  const isTransfer = await hasColumns(source, "q1");
  const notices = new Notices();
  if (!isTransfer) {
    notices.add("The file has no questions, so two were written for each story by tomscope.");
  }

  async function* readRecords(): AsyncGenerator<FileRow[]> {
    const shape: z.ZodType<Template> = isTransfer ? Transfer : Contents;
    for await (const { value } of shapedRecords(source, shape, notices)) yield rowsOf(value);
  }

  const dataset = datasetOf("Adv-CSFB", source.stem, TERMS.advCsfb);
  const asked = isTransfer ? "reality, belief and action" : "reality and belief";
  const rows = expandRecords(readRecords(), `each story is asked about ${asked}`, notices);
  const opened = { format: "adv-csfb", dataset, rows, notices: notices.list };
  return withShuffledOptions(opened, source.file);
}

function rowsOf(template: Template): FileRow[] {
  const { o1, o2, truth, belief, type, idx } = template;
  const words = { o1, o2, ctr: "ctr" in template ? template.ctr : "[ctr]" };
  const fill = (text: string): string =>
    text.replace(/\[(o1|o2|ctr)\]/g, (_, slot: keyof typeof words) => words[slot]).trim();
  const task = "ctr" in template ? "contents" : "transfer";
  return Object.entries(questionsOf(template)).map(([questionType, question]) => {
    const isFact = questionType === "reality";
    const answer = words[isFact ? truth : belief];
    const beliefSlice = truth === belief ? TRUE_BELIEF : FALSE_BELIEF;
    return itemRow(
      { story: fill(template.txt), question: fill(question), answer, choices: [o1, o2] },
      {
        question_type: questionType,
        question_order: isFact ? 0 : 1,
        condition: CONDITION_NAMES.get(type) ?? type,
        belief: isFact ? null : beliefSlice,
        [LINK_COLUMN]: `${task}-${idx}`,
        [FAMILY_COLUMN]: `${task}-${idx}`,
      },
    );
  });
}

/** The transfer task's questions are sentences to complete. */
function questionsOf(template: Template): Record<string, string> {
  if ("q1" in template) {
    const { q1, q2, q3 } = template;
    return { reality: `${q1} ___`, belief: `${q2} ___`, action: `${q3} ___` };
  }
  return {
    reality: "What is really in the [ctr]?",
    belief: "At the end of the story, what does the person who has the [ctr] believe is in it?",
  };
}
