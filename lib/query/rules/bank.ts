import { LRUCache } from "lru-cache";
import { sampleStories } from "#lib/generate/sample-stories.ts";
import { type Prediction, predict } from "#lib/rules/predictions.ts";
import { type Firing, runRule } from "#lib/rules/run-rule.ts";
import { analyseStory } from "#lib/story/analyse-item.ts";
import { answerQuestion } from "#lib/story/answer.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import { readQuestion } from "#lib/story/questions/read-question.ts";
import type { World } from "#lib/story/world.ts";
import type { GeneralRule } from "./grouping.ts";

/** A calculation that pauses often, so that whoever runs it can keep a page alive. */
export type Work<Value> = Generator<void, Value>;

export const BANK_SIZE = 200;
const STORIES_PER_SEED = 5;
const RULES_REMEMBERED = 100;

export interface BankStory {
  world: World;
  /** People only come, go and move things, in plain sight of whoever is there. */
  isPlain: boolean;
  questions: { question: StoryQuestion; answer: string }[];
}

/** One rule on one story, with a prediction for each of the story's questions. */
export interface Result {
  story: BankStory;
  firings: Firing[];
  predictions: (Prediction | null)[];
}

type Sample = ReturnType<typeof sampleStories>[number];

function isPlain({ events, seeThrough = [] }: World): boolean {
  const hasTwist = events.some(
    ({ kind, secretWatchers, distracted }) =>
      ["tell", "inspect", "label"].includes(kind) || secretWatchers.length + distracted.length > 0,
  );
  return !hasTwist && seeThrough.length === 0;
}

function toBankStory({ text, questions: texts }: Sample): BankStory[] {
  const { world } = analyseStory(text);
  if (!world) return [];
  const questions = texts.flatMap((asked) => {
    const question = readQuestion(asked, world);
    const answer = question && answerQuestion(world, question);
    return question && answer !== null ? { question, answer } : [];
  });
  return [{ world, isPlain: isPlain(world), questions }];
}

/** The stories that rules are tried on. Calculations that take turns share what each has done. */
export class Bank {
  readonly #batches: BankStory[][] = [];
  readonly #results = new LRUCache<string, Result[]>({ max: RULES_REMEMBERED });

  /** By default, the same generated stories on every machine. */
  constructor(
    private readonly batchCount = BANK_SIZE / STORIES_PER_SEED,
    private readonly sample = (seed: number): Sample[] => sampleStories(STORIES_PER_SEED, seed),
  ) {}

  *stories(): Work<BankStory[]> {
    while (this.#batches.length < this.batchCount) {
      this.#batches.push(this.sample(this.#batches.length).flatMap(toBankStory));
      yield;
    }
    return this.#batches.flat();
  }

  /** A result for each story, in the bank's order. */
  *run({ key, logic }: GeneralRule): Work<Result[]> {
    const stories = yield* this.stories();
    const results = this.#results.get(key) ?? [];
    this.#results.set(key, results);
    for (let story = stories[results.length]; story; story = stories[results.length]) {
      const firings = runRule(logic, story.world) ?? [];
      const predictions = story.questions.map(({ question }) => predict(firings, question));
      results.push({ story, firings, predictions });
      yield;
    }
    return results;
  }
}
