import { z } from "zod";
import { OPENTOM_QUESTIONS, OPENTOM_STORIES } from "#lib/schema/files/companions.ts";
import { LINK_COLUMN } from "#lib/schema/item.ts";
import { findCompanion } from "../companions.ts";
import { badFile, quote } from "../faults.ts";
import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import type { Source } from "../source.ts";
import { readKeyedJson, sampleEntry } from "./common/keyed-json.ts";
import { itemRow } from "./common/rows.ts";
import { parseShape, Text } from "./common/shapes.ts";
import { withShuffledOptions } from "./common/shuffle.ts";
import { datasetOf, TERMS } from "./terms.ts";

const Story = z.object({
  narrative: Text,
  plot: z.string(),
  plot_info: z.object({ original_place: z.string().trim(), move_to_place: z.string().trim() }),
  observed: z.boolean(),
});
type Story = z.infer<typeof Story>;

const Question = z.object({ question: Text, answer: Text, type: z.string() });
type Question = z.infer<typeof Question>;

const StorySign = z.object({ narrative: z.string(), plot_info: z.object({}) });
const QuestionsSign = z.tuple(
  [z.object({ type: z.string().regex(/^(?:location-|multihop-|attitude)/) })],
  z.unknown(),
);

/** The files list no options, but each kind of question has a closed set of answers. */
const ANSWER_SETS = [
  { topic: "coarse_location", options: ["Yes", "No"] },
  { topic: "fullness", options: ["less full", "equally full", "more full"] },
  { topic: "accessibility", options: ["less accessible", "equally accessible", "more accessible"] },
  { topic: "attitude", options: ["negative", "neutral", "positive"] },
];
const FINE_LOCATION = "fine_location";

/** The stories with every question file beside them, or one question file with the stories. */
export async function openOpenTom(source: Source): Promise<OpenedFile | null> {
  const { file } = source;
  const entry = await sampleEntry(source);
  if (StorySign.safeParse(entry).success) return openStories(file);
  if (!QuestionsSign.safeParse(entry).success) return null;
  const stories = findCompanion(file, OPENTOM_STORIES);
  if (!stories) {
    throw badFile(
      { file },
      `this holds OpenToM's questions without their stories. Put ${OPENTOM_STORIES} beside it, or drop the two together.`,
    );
  }
  return open(file, source.stem, { rows: readRows(stories, [file]), companions: [stories] });
}

function openStories(file: InputFile): OpenedFile {
  const sets = OPENTOM_QUESTIONS.map((names) => ({
    name: names[0],
    found: names.flatMap((name) => findCompanion(file, name) ?? []).slice(0, 1),
  }));
  const companions = sets.flatMap(({ found }) => found);
  const missing = sets.filter(({ found }) => found.length === 0).map(({ name }) => name);
  if (companions.length === 0) {
    throw badFile(
      { file },
      `this holds OpenToM's stories without their questions. Put any of these beside it, or drop them together with it: ${missing.join(", ")}.`,
    );
  }
  const isWhole = missing.length === 0;
  const part = isWhole ? "" : `${companions.length} of ${sets.length} question files`;
  const opened = open(file, part, { rows: readRows(file, companions), companions });
  if (!isWhole) opened.notices.push(`These did not come with it: ${missing.join(", ")}.`);
  return opened;
}

function open(
  file: InputFile,
  part: string,
  content: Pick<OpenedFile, "rows" | "companions">,
): OpenedFile {
  const dataset = datasetOf("OpenToM", part, TERMS.openTom);
  const opened = { format: "opentom", dataset, notices: [], ...content };
  // The plot names the first place, then the last, and so would settle every question of a kind.
  return withShuffledOptions(opened, file, (row) => row.metadata.question_type === FINE_LOCATION);
}

async function* readRows(storyFile: InputFile, files: InputFile[]): AsyncGenerator<FileRow> {
  const stories = await readKeyedJson(storyFile);
  for (const file of files) {
    for (const [id, questions] of await readKeyedJson(file)) {
      const spot = `story ${quote(id)}`;
      if (!stories.has(id)) {
        throw badFile(
          { file, spot },
          `${storyFile.name} has no such story. Use files of the same release.`,
        );
      }
      const story = parseShape(Story, stories.get(id), { file: storyFile, spot });
      for (const question of parseShape(z.array(Question), questions, { file, spot })) {
        yield toRow(id, story, question);
      }
    }
  }
}

function toRow(id: string, story: Story, asked: Question): FileRow {
  const { question, type } = asked;
  const isAnswer = (option: string): boolean => plainly(option) === plainly(asked.answer);
  const places = [story.plot_info.original_place, story.plot_info.move_to_place];
  const sets = [...ANSWER_SETS, { topic: FINE_LOCATION, options: [...new Set(places)] }];
  const set = sets.find(({ options }) => options.length > 1 && options.some(isAnswer));
  const answer = set?.options.find(isAnswer) ?? asked.answer;
  return itemRow(
    { story: story.narrative, question, answer, choices: set?.options ?? null },
    {
      question_type: set?.topic ?? (type.startsWith("location") ? FINE_LOCATION : type),
      question_order: orderOf(asked),
      story_type: story.observed ? "true_belief" : "false_belief",
      plot: story.plot,
      [LINK_COLUMN]: id,
    },
  );
}

function plainly(answer: string): string {
  return answer.normalize("NFKC").trim().toLowerCase().replace(/\.$/, "");
}

function orderOf({ question, type }: Question): number {
  if (/^From\snarrator['’]s\sperspective/.test(question)) return 0;
  return type.endsWith("-so") ? 2 : 1;
}
