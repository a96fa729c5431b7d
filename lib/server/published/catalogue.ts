import { TERMS } from "#lib/formats/benchmarks/terms.ts";
import type { Terms } from "#lib/schema/dataset.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { OPENTOM_QUESTIONS, OPENTOM_STORIES } from "#lib/schema/files/companions.ts";
import type { Published } from "#lib/schema/files/published.ts";

/** What one import reads. It becomes one dataset, or one run. */
export interface Part {
  path: string;
  /** The names of the files in its folder that are read with it. */
  companions?: string[];
  /** Left out where the format's reader names the dataset well. */
  datasetName?: string;
}

export interface Publication
  extends Pick<Published, "id" | "title" | "kind" | "summary" | "repository" | "commit"> {
  terms: Terms;
  caveat?: string;
  /** The path of a zip file. The parts' paths are then inside it. */
  zip?: string;
  parts: Part[];
}

const HI_TOM_RUNS = {
  kind: "runs",
  terms: {
    ...TERMS.hiTom,
    credit: `Stories: ${TERMS.hiTom.credit}. Model outputs: ${TERMS.tomRl.credit} (ToM-RL)`,
  },
  caveat:
    "The repository's licence file comes from Logic-RL, on which it is built. ToM-RL's official release leaves these outputs out.",
  repository: "zhebushipinyin/Tom-RL",
  commit: "463b2d5ffd5d25061829459217b93634a336cb94",
} as const;
const TOM_RL = { repository: "bigai-ai/ToM-RL", commit: "2c92426" };
const BIGTOM = {
  repository: "cicl-stanford/procedural-evals-tom",
  commit: "fe647d680bddb69f738519313bed625f9e93b549",
};

/** The date is part of the checkpoint's file name. */
const QWEN_MODELS = [
  { model: "Qwen2.5-0.5B-Instruct", date: "20250324" },
  { model: "Qwen2.5-1.5B-Instruct", date: "20250328" },
  { model: "Qwen2.5-3B-Instruct", date: "20250324" },
  { model: "Qwen2.5-7B-Instruct", date: "20250324" },
  { model: "Qwen2.5-7B-Instruct-1M", date: "20250324" },
];

const TOMBENCH_FILES = [
  "Ambiguous Story Task",
  "Completion of Failed Actions",
  "Discrepant Desires",
  "Discrepant Emotions",
  "Discrepant Intentions",
  "Emotion Regulation",
  "False Belief Task",
  "Faux-pas Recognition Test",
  "Hidden Emotions",
  "Hinting Task Test",
  "Knowledge-Attention Links",
  "Knowledge-Pretend Play Links",
  "Moral Emotions",
  "Multiple Desires",
  "Percepts-Knowledge Links",
  "Persuasion Story Task",
  "Prediction of Actions",
  "Scalar Implicature Test",
  "Strange Story Task",
  "Unexpected Outcome Test",
];

function baselineRun(model: string): Part {
  return { path: `eval_tom/baseline_results/${model}_Hi_ToM_cleaned.csv` };
}

/** Each is pinned to a commit, so that everybody gets the same files. */
export const CATALOGUE: Publication[] = [
  {
    ...HI_TOM_RUNS,
    id: "hi-tom-runs",
    title: "Qwen2.5 before and after GRPO",
    summary:
      "Five Qwen2.5 models, 0.5B to 7B, answer Hi-ToM before and after reinforcement learning. See whether their reasoning rises with their accuracy.",
    parts: QWEN_MODELS.flatMap(({ model, date }) => [
      baselineRun(model),
      { path: `eval_tom/ckpts_results/ckpt_${model}_800_Hi_ToM_cleaned_${date}.csv` },
    ]),
  },
  {
    ...HI_TOM_RUNS,
    id: "hi-tom-large-runs",
    title: "GPT-4o and DeepSeek on Hi-ToM",
    summary: "GPT-4o, GPT-4o mini and deepseek-chat on the questions that the Qwen2.5 runs answer.",
    parts: ["gpt-4o-2024-08-06", "gpt-4o-mini-2024-07-18", "deepseek-chat"].map(baselineRun),
  },
  {
    id: "hi-tom",
    title: "Hi-ToM",
    kind: "benchmark",
    summary: "Beliefs about beliefs, up to the fourth order, among people who may lie.",
    terms: TERMS.hiTom,
    caveat:
      "Each question is there twice, and the two answers often differ. Prefer the copy whose prompting_type is CoTP.",
    repository: "ying-hui-he/Hi-ToM_dataset",
    commit: "56dda76",
    parts: [{ path: "Hi-ToM_data.json", datasetName: "Hi-ToM · CoTP and VP" }],
  },
  {
    id: "tomi",
    title: "ToMi",
    kind: "benchmark",
    summary: "The test split: Sally-Anne stories with first- and second-order questions.",
    terms: TERMS.tomi,
    caveat: "Many second-order answers contradict their stories. The gold audit lists them.",
    repository: "facebookresearch/ToMi",
    commit: "dea2bca9b366c41cdab0bd717353cc02453e193e",
    zip: "tomi_balanced_story_types.zip",
    parts: [
      {
        path: "tomi_balanced_story_types/fb_all_test.txt",
        companions: ["fb_all_test.trace"],
        datasetName: "ToMi · test",
      },
    ],
  },
  {
    id: "tomi-fixed",
    title: "Fixed ToMi",
    kind: "benchmark",
    summary: "ToMi with mended answers, and stories that say which room each container is in.",
    terms: TERMS.tomiFixed,
    repository: "shawnsihyunlee/simulatedtom",
    commit: "15cfd30",
    parts: [{ path: "data/fixedtomi/test_balanced.jsonl", datasetName: "Fixed ToMi" }],
  },
  {
    id: "tomi-paraphrased",
    title: "Paraphrased ToMi",
    kind: "benchmark",
    summary: "The test split of a ToMi that is told in varied words.",
    terms: TERMS.tomiParaphrased,
    repository: "skywalker023/thought-tracing",
    commit: "966eb27",
    parts: [{ path: "data/paraphrased_tomi/test.txt", companions: ["test.trace"] }],
  },
  {
    id: "percept-tomi",
    title: "Percept-ToMi",
    kind: "benchmark",
    summary: "ToMi stories that come with the people who perceive each sentence.",
    terms: TERMS.perceptTomi,
    repository: "chanijung/PercepToM",
    commit: "39e502a",
    parts: [{ path: "dataset/Percept-ToMi.csv" }],
  },
  {
    ...TOM_RL,
    id: "tom-rl",
    title: "ToM-RL",
    kind: "benchmark",
    summary: "Training and test sets for GRPO, mixed from Hi-ToM, ExploreToM and ToMi.",
    terms: TERMS.tomRl,
    caveat: "The two sets share stories, so the test set is not held out.",
    parts: [
      { path: "data/cleaned_tom/ToM_train_HiEx_hint.parquet", datasetName: "ToM-RL · train" },
      { path: "data/cleaned_tom/ToM_test_HiExTi_hint.parquet", datasetName: "ToM-RL · test" },
    ],
  },
  {
    ...TOM_RL,
    id: "exploretom",
    title: "ExploreToM",
    kind: "benchmark",
    summary: "Stories that a search found hard for Llama 3.1 70B, with secrets and distractions.",
    terms: TERMS.exploreTom,
    caveat: "This is ToM-RL's copy of the authors' sample, which they do not mean as a test set.",
    parts: [{ path: "data/cleaned_tom/raw/explore_tom.xlsx", datasetName: "ExploreToM · sample" }],
  },
  {
    ...BIGTOM,
    id: "bigtom",
    title: "BigToM",
    kind: "benchmark",
    summary: "Everyday scenarios in prose, each asked about in 25 conditions.",
    terms: TERMS.bigTom,
    parts: [{ path: "data/bigtom/bigtom.csv" }],
  },
  {
    ...BIGTOM,
    id: "classic-false-belief",
    title: "Classic false-belief stories",
    kind: "benchmark",
    summary: "The short tests of Kosinski, Ullman and Dodell-Feder, as BigToM collected them.",
    terms: TERMS.classic,
    parts: ["kosinski", "ullman", "dodell-feder"].map((author) => ({
      path: `data/expert_data/${author}.csv`,
    })),
  },
  {
    id: "adv-csfb",
    title: "Adv-CSFB",
    kind: "benchmark",
    summary: "Classic false-belief tasks, altered to catch a model that follows their pattern.",
    terms: TERMS.advCsfb,
    repository: "salavi/Clever_Hans_or_N-ToM",
    commit: "a16b224",
    parts: ["transfer", "contents"].map((task) => ({
      path: `Adv-CSFB/data/unexpected_${task}.jsonl`,
      datasetName: `Adv-CSFB · unexpected ${task}`,
    })),
  },
  {
    id: "simpletom",
    title: "SimpleToM",
    kind: "benchmark",
    summary:
      "Two-sentence stories: what someone knows, what they will do, and whether that is fair.",
    terms: TERMS.simpleTom,
    caveat:
      "This is ToM_Router's copy, which lacks the wrong options. For those, import the authors' files from Hugging Face.",
    repository: "TC4451/ToM_Router",
    commit: "20f2c34",
    parts: [
      { path: "data/processed/router_dataset.parquet", datasetName: "SimpleToM · without options" },
    ],
  },
  {
    id: "fantom",
    title: "FANToM",
    kind: "benchmark",
    summary: "Conversations that people leave and join, and who knows what afterwards.",
    terms: TERMS.fantomCopy,
    caveat:
      "This is EnigmaToM's copy, which lacks the fact questions. For those, import the authors' fantom_v1.json.",
    repository: "seacowx/EnigmaToM",
    commit: "eb8b8b54ced7c87f71081ce5a02b5e5dafc91d10",
    parts: [{ path: "data/tom_datasets/fantom_long/fantom_long.json" }],
  },
  {
    id: "opentom",
    title: "OpenToM",
    kind: "benchmark",
    summary: "Narratives about people with likes and aims, with questions on places and attitudes.",
    terms: TERMS.openTom,
    repository: "seacowx/OpenToM",
    commit: "3f22b66276b2d7ca5fe573c28c79cc0d077aafc5",
    parts: [
      {
        path: `data/opentom_data/${OPENTOM_STORIES}`,
        companions: OPENTOM_QUESTIONS.flatMap((names) => names.slice(0, 1)),
      },
    ],
  },
  {
    id: "tombench",
    title: "ToMBench",
    kind: "benchmark",
    summary: "Multiple-choice tests of social reasoning, in Chinese and English.",
    terms: TERMS.tomBench,
    repository: "zhchen18/ToMBench",
    commit: "4f491f0784ed31ef93a8837615fbc48f885cf78d",
    parts: TOMBENCH_FILES.map((name) => ({ path: `data/${name}.jsonl` })),
  },
  {
    id: "tomchallenges",
    title: "ToMChallenges",
    kind: "benchmark",
    summary: "Sally-Anne and Smarties stories, with three GPT models' answers kept as metadata.",
    terms: TERMS.tomChallenges,
    repository: "xiaomeng-ma/ToMChallenges",
    commit: "6350d86",
    parts: ["Sally-Anne", "Smarties"].map((test) => ({
      path: `Results/${test}_all.csv`,
      datasetName: `ToMChallenges · ${test}`,
    })),
  },
];

export function findPublication(id: string): Publication {
  const found = CATALOGUE.find((publication) => publication.id === id.toLowerCase());
  if (found) return found;
  const ids = CATALOGUE.map((publication) => publication.id).join(", ");
  throw new TomscopeError("not-found", `There is no "${id}" to fetch. Choose one of: ${ids}.`);
}
