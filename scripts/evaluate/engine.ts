import type { FileRow } from "#lib/formats/format.ts";
import { analyseItem } from "#lib/story/analyse-item.ts";
import type { ItemAnalysis } from "#lib/story/analysis.ts";
import { sharedPath } from "#lib/testing/shared-data.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { percentInTenths } from "#lib/text/wording.ts";
import { rowsIn } from "./rows.ts";

export interface Outcome {
  row: FileRow;
  analysis: ItemAnalysis;
  matchesGold: boolean;
}

interface Slice {
  title: string;
  files: string[];
  /** Chosen by the file's own tags, so that an abstention cannot drop a question from its slice. */
  includes?: (tags: FileRow["metadata"]) => boolean;
}

const TOM_RL = ["tom-rl/ToM_train_HiEx_hint.parquet", "tom-rl/ToM_test_HiExTi_hint.parquet"];
const HI_TOM = ["hi-tom/Hi-ToM_data.json"];
const TOMI = ["tomi/fb_all_test.txt"];
const PARAPHRASED = ["tomi-paraphrased/test.txt"];

export const SLICES = {
  hiTomGenerated: {
    title: "Hi-ToM rows of ToM-RL",
    files: TOM_RL,
    includes: (tags) => tags.data_source === "hi_tom",
  },
  hiTomCotp: {
    title: "Hi-ToM, `CoTP` copy",
    files: HI_TOM,
    includes: (tags) => tags.prompting_type === "CoTP",
  },
  hiTomVp: {
    title: "Hi-ToM, `VP` copy",
    files: HI_TOM,
    includes: (tags) => tags.prompting_type === "VP",
  },
  tomiBelowSecond: {
    title: "ToMi, below second order",
    files: TOMI,
    includes: (tags) => tags.question_order !== 2,
  },
  tomiSecond: {
    title: "ToMi, second order",
    files: TOMI,
    includes: (tags) => tags.question_order === 2,
  },
  tomiFixed: { title: "Fixed ToMi", files: ["tomi-fixed/test_balanced.jsonl"] },
  paraphrasedBelowSecond: {
    title: "Paraphrased ToMi, below second order",
    files: PARAPHRASED,
    includes: (tags) => tags.question_order !== 2,
  },
  paraphrasedFalseBelief: {
    title: "Paraphrased ToMi, `first_order_*_tom`",
    files: PARAPHRASED,
    includes: (tags) => /^first_order_\d_tom$/.test(String(tags.question_type)),
  },
  paraphrasedSecond: {
    title: "Paraphrased ToMi, second order",
    files: PARAPHRASED,
    includes: (tags) => tags.question_order === 2,
  },
  exploreTom: {
    title: "ExploreToM, `story_structure`",
    files: ["exploretom/ExploreToM-data-sample.csv"],
  },
  exploreTomOfTomRl: {
    title: "ExploreToM rows of ToM-RL",
    files: TOM_RL,
    includes: (tags) => tags.data_source === "explore_tom",
  },
} satisfies Record<string, Slice>;

/** The engine's answer to every question of a slice, given only what a model would be given. */
export async function answerSlice({ files, includes = () => true }: Slice): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const file of files) {
    for (const row of await rowsIn(sharedPath("data", file))) {
      if (!includes(row.metadata)) continue;
      const { story, question, choices } = row;
      const analysis = analyseItem({ story, question, choices });
      const matchesGold =
        analysis.answer !== null && phraseKey(analysis.answer) === phraseKey(row.answer ?? "");
      outcomes.push({ row, analysis, matchesGold });
    }
  }
  return outcomes;
}

/** Abstentions count as misses. */
export function shareMatchingGold(outcomes: Outcome[]): number {
  return outcomes.filter((outcome) => outcome.matchesGold).length / outcomes.length;
}

/** A Markdown table of how often derived answers match published ones. */
export async function engineFigures(): Promise<string> {
  const lines = [
    "| Questions | n | Stories | Match gold | Contradict gold | Abstain |",
    "| --- | ---: | ---: | ---: | ---: | ---: |",
  ];
  for (const slice of Object.values(SLICES)) {
    const outcomes = await answerSlice(slice);
    const stories = new Set(outcomes.map(({ row }) => row.story)).size;
    const matched = outcomes.filter((outcome) => outcome.matchesGold).length;
    const abstained = outcomes.filter(({ analysis }) => analysis.answer === null).length;
    const share = `${matched} (${percentInTenths(shareMatchingGold(outcomes))})`;
    const contradicted = outcomes.length - matched - abstained;
    lines.push(
      `| ${[slice.title, outcomes.length, stories, share, contradicted, abstained].join(" | ")} |`,
    );
  }
  return lines.join("\n");
}
