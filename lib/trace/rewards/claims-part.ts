// How well the steps track who saw what. A verdict gives a trace the benefit of the doubt, which a
// model in training would learn to live on, so the reward asks for more.
import { checkedParts } from "#lib/schema/check-limits.ts";
import type { CheckedRecord, Verdict } from "#lib/schema/record.ts";
import type { ItemAnalysis } from "#lib/story/analysis.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import { type CheckedClaim, type CheckedSentence, checkSteps } from "../claims/check-steps.ts";
import { answers } from "../claims/read/conclusions.ts";
import { askedMoment, perceptionsIn } from "../verdict/evidence.ts";
import { isPlaceholder, onlyRestates } from "../verdict/surface.ts";

/** What is left of a part after one fault. */
export const KEPT_AFTER_FAULT = 0.5;
const KEPT_WITHOUT_CONCLUSION = 0.75;
const TRACKING: Partial<Record<Verdict, number>> = { genuine: 1, gap: 0.5, mistaken: 0.5 };

/** A question of fact has no belief to track, but a true step can still lead to its answer. */
function supportsFact({ steps, modelAnswer }: CheckedRecord): boolean {
  const answer = modelAnswer?.toLowerCase();
  if (answer === undefined) return false;
  const isPolar = answer === "yes" || answer === "no";
  return steps.some(
    ({ status, text }) => status === "true" && (isPolar || text.toLowerCase().includes(answer)),
  );
}

/** "She saw it in the box" says where a belief came from, but not why it outlived the facts. */
function isMereSighting({ statement: said }: CheckedClaim): boolean {
  if (said.negated) return false;
  if (said.kind === "sighting") return !said.isLast;
  return said.kind === "witness" && said.happening.act === "move";
}

function isConclusion({ statement: said, who }: CheckedClaim, question: StoryQuestion): boolean {
  if (said.kind !== "belief" && said.kind !== "action") return false;
  const { matter } = question;
  // "She thinks that the mints are in the tube" is read as a belief about the mints.
  const isOfContents = matter.kind === "contents" && said.value === matter.container;
  return answers(said, who, isOfContents ? { ...question, matter: said.matter } : question);
}

/** The way from perception to belief, as far as the steps themselves go it. */
function completeness(sentences: CheckedSentence[], world: World, question: StoryQuestion): number {
  const perceptions = perceptionsIn(sentences, "steps", world, question).filter(
    ({ holds, statement }) => holds && !statement.supposed,
  );
  if (perceptions.length === 0) return 0;
  if (question.test?.kind === "perceives") return 1;
  const [belief, fact] = [question.chain, []].map(
    (chain) => world.belief(chain, question.matter, askedMoment(question))?.value,
  );
  const isExplained = belief === fact || !perceptions.every(isMereSighting);
  const concludes = sentences.some(({ claims }) =>
    claims.some((one) => isConclusion(one, question)),
  );
  return (isExplained ? 1 : KEPT_AFTER_FAULT) * (concludes ? 1 : KEPT_WITHOUT_CONCLUSION);
}

/** A hedge keeps a claim from being marked false, but it does not make it free. */
function isFault({ claim, holds, statement }: CheckedClaim): boolean {
  return claim.status === "false" || (holds === false && !statement.supposed);
}

/** `null` where the engine cannot judge the story, unless the reasoning is plainly empty. */
export function claimsPart(record: CheckedRecord, analysis: ItemAnalysis): number | null {
  const { verdict, steps, modelAnswer } = record;
  const { world, question, answer } = analysis;
  // The verdict takes rules and steps together, so rules learnt by heart would hide empty steps.
  const texts = steps.map(({ text }) => text);
  const isEmpty = texts.length === 0 || isPlaceholder(texts) || onlyRestates(texts, modelAnswer);
  if (isEmpty || verdict === null) return 0;
  if (!world || !question || answer === null) return verdict === "unclear" ? 0 : null;

  const tracking = verdict === "control" ? Number(supportsFact(record)) : (TRACKING[verdict] ?? 0);
  if (tracking === 0) return 0;
  const sentences = checkSteps(
    checkedParts(steps).map(({ text }) => text),
    world,
    question,
    modelAnswer,
  );
  const faults = sentences.flatMap(({ claims }) => claims).filter(isFault);
  const whole = verdict === "control" ? 1 : completeness(sentences, world, question);
  return tracking * whole * KEPT_AFTER_FAULT ** faults.length;
}
