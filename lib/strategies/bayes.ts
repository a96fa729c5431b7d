import { type Call, callOf } from "#lib/schema/call.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { normalised } from "#lib/stats/posterior.ts";
import { orderFromWording } from "#lib/story/questions/order.ts";
import { peopleIn } from "#lib/text/actor.ts";
import { storyUnits } from "#lib/text/turns.ts";
import { itemOptions } from "#lib/trace/candidates.ts";
import { bareQuestion } from "#lib/trace/item-keys.ts";
import { proposeCandidates } from "./prompts/candidate-beliefs.ts";
import { WORKED_EXAMPLES } from "./prompts/examples.ts";
import type { Respondent, Strategy } from "./strategy.ts";

/** Fixed beforehand, and fitted to no data. */
const DRIFT = 0.1;
const MOST_SENTENCES = 100;
const MOST_CANDIDATES = 16;
const YES_OR_NO = [" Yes", " No"];

interface Tracked {
  sentences: string[];
  question: string;
  /** Empty for a question on a fact, which every sentence bears on. */
  people: string[];
  candidates: string[];
}

function askIfPerceived(people: string[], sentence: string): string {
  return `Did ${people.join(" and ")} see, hear or do this? "${sentence}"\nAnswer:`;
}

/** For each worked story, who is asked about, and whether they perceived each of some sentences. */
const PERCEIVED_IN_EXAMPLES = [
  { person: "Wren", answers: { 1: " Yes", 2: " Yes" } },
  { person: "Osric", answers: { 3: " No", 1: " Yes" } },
];

const PERCEPTION_EXAMPLES = PERCEIVED_IN_EXAMPLES.map(({ person, answers }, index) => {
  const story = WORKED_EXAMPLES[index]?.story ?? [];
  const asked = Object.entries(answers).map(
    ([sentence, answer]) => askIfPerceived([person], story[Number(sentence)] ?? "") + answer,
  );
  return [`Story: ${story.join(" ")}`, ...asked].join("\n");
});

/** It holds the whole story, since a later sentence may say who missed an earlier one. */
function perceptionContext({ sentences, people }: Tracked, sentence: string): string {
  const asked = `Story: ${sentences.join(" ")}\n${askIfPerceived(people, sentence)}`;
  return [...PERCEPTION_EXAMPLES, asked].join("\n\n");
}

/** It holds none of the story, so that a candidate is all that makes a sentence likely. */
function likelihoodContext({ question, people }: Tracked, candidate: string): string {
  const source = people.length > 0 ? `${people.join(" and ")} saw, heard or did` : "the story says";
  return `Question: ${question}\nAnswer: ${candidate}\nThis is because ${source} this:`;
}

async function weigh(tracked: Tracked, respondent: Respondent): Promise<Call> {
  const { sentences, people, candidates } = tracked;
  // One context after the other, since a backend keeps the start of the last.
  const chances: number[] = [];
  for (const sentence of people.length > 0 ? sentences : []) {
    const scores = await respondent.score(perceptionContext(tracked, sentence), YES_OR_NO);
    chances.push(normalised(scores)[0] ?? 0);
  }
  const contexts = candidates.map((candidate) => likelihoodContext(tracked, candidate));
  const continuations = sentences.map((sentence) => ` ${sentence}`);
  const byCandidate: number[][] = [];
  for (const context of contexts) byCandidate.push(await respondent.score(context, continuations));

  const evidence = sentences.map((_, at) => ({
    perceived: chances[at] ?? 1,
    logLikelihoods: byCandidate.map((scores) => scores[at] ?? 0),
  }));
  const firstAsked = {
    role: "scored with Yes and with No, and likewise for each sentence",
    content: perceptionContext(tracked, sentences[0] ?? ""),
  };
  const messages = [
    ...(people.length > 0 ? [firstAsked] : []),
    ...contexts.map((content) => ({ role: "scored with each sentence", content })),
  ];
  return { ...callOf(""), messages, weighing: { people, candidates, drift: DRIFT, evidence } };
}

function requireAtMost(most: number, things: string[], noun: string): void {
  if (things.length <= most) return;
  const message = `bayes weighs at most ${most} ${noun}, and this item has ${things.length}.`;
  throw new TomscopeError("too-large", message);
}

/** Inverse planning, after AutoToM (Zhang et al. 2025). The posterior is derived when it is read. */
export const bayes: Strategy = {
  name: "bayes",
  title: "Weigh candidate beliefs",
  description:
    "The model's likelihoods weigh each candidate belief, sentence by sentence. An endpoint must give likelihoods, as vLLM does.",
  promptVersion: 1,
  isHybrid: true,
  async ask(item, respondent) {
    const question = bareQuestion(item.question);
    const sentences = storyUnits(item.story).map(({ text }) => text);
    requireAtMost(MOST_SENTENCES, sentences, "sentences");
    const options = itemOptions(item);
    const proposal = options ? null : await proposeCandidates({ ...item, question }, respondent);
    const candidates = options ?? proposal?.candidates ?? [];
    requireAtMost(MOST_CANDIDATES, candidates, "choices");
    // Lines before the last give what is asked about, and may name anybody.
    const asked = question.trim().split("\n").at(-1) ?? "";
    const people = peopleIn(asked).slice(0, orderFromWording(asked) ?? 1);
    const weighed = await weigh({ sentences, question, people, candidates }, respondent);
    return proposal ? [proposal.call, weighed] : [weighed];
  },
};
