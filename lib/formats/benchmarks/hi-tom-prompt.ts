import { byName } from "#lib/schema/files/given-files.ts";
import { givenWith, matchLocation } from "../companions.ts";
import { LINE_BREAK, readWholeText } from "../containers/text.ts";
import { badFile } from "../faults.ts";
import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import type { Source } from "../source.ts";
import { parseChoices } from "../table/choices.ts";
import { linkByStory } from "./common/links.ts";
import { itemRow } from "./common/rows.ts";
import { datasetOf, TERMS } from "./terms.ts";

const PROMPT_START = /^Read the following story.*[\r\n]\s*Story:/;
const PLACE_IN_TREE = /(?:No_)?Tell\/(?:CoT|MC)\/length_\d+\/sample_\d+\/order_\d+(?=\.txt$)/;

/** The folder that holds `Tell` and `No_Tell`. */
function treeOf(file: InputFile): string | undefined {
  const place = matchLocation(file, PLACE_IN_TREE);
  return place?.input.slice(0, place.index);
}

/** Hi-ToM's prompt files, which hold a question each. Those of one tree are one dataset. */
export async function openHiTomPrompt(source: Source): Promise<OpenedFile | null> {
  if (!PROMPT_START.test((await source.firstText()).trimStart())) return null;
  const { file } = source;
  const tree = treeOf(file);
  const companions =
    tree === undefined
      ? []
      : givenWith(file)
          .filter((other) => treeOf(other) === tree)
          .sort(byName);
  const own = matchLocation(file, PLACE_IN_TREE)?.[0] ?? source.stem;
  const part = companions.length > 0 ? `${companions.length + 1} prompt files` : own;

  async function* readAll(): AsyncGenerator<FileRow> {
    for (const one of [file, ...companions]) yield* readPrompts(one);
  }

  return {
    format: "hi-tom-prompt",
    dataset: datasetOf("Hi-ToM", part, TERMS.hiTom),
    rows: readAll(),
    notices: [],
    companions,
  };
}

/** Files that have been joined into one are read as well. */
async function* readPrompts(file: InputFile): AsyncGenerator<FileRow> {
  const prompts = (await readWholeText(file)).trim().split(/(?=Read the following story)/);
  for (const [index, prompt] of prompts.entries()) {
    const place = { file, spot: prompts.length > 1 ? `prompt ${index + 1}` : undefined };
    const [instruction = "", ...lines] = prompt.split(LINE_BREAK).map((line) => line.trim());

    function field(label: string): string {
      const line = lines.find((text) => text.startsWith(label));
      const value = line?.slice(label.length).trim();
      if (value) return value;
      throw badFile(place, `there is no "${label}" line with text after it. Add one.`);
    }

    const story = lines.filter((line) => /^\d+\s/.test(line)).join("\n");
    if (story === "") throw badFile(place, "the story has no numbered lines. Add them.");
    const question = field("Question:");
    const answer = field("Answer:");
    const choices = parseChoices(field("Choices:"));
    if (!choices) throw badFile(place, 'the choices cannot be split. Write "A. box, B. jar".');
    yield itemRow(
      { story, question, answer, choices },
      {
        prompting_type: instruction.includes("step-by-step") ? "CoTP" : "VP",
        deception: /publicly claimed|privately told/.test(story),
        story_length: story.split("entered the waiting_room").length - 1,
        question_order: question.match(/\bthinks?\b/g)?.length ?? 0,
        ...linkByStory(story),
      },
    );
  }
}
