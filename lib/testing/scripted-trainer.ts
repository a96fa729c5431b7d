// Plays a trainer on another machine through the API. Its outputs are written here, by no model.
import { NO_FILTER } from "#lib/query/traces/filter.ts";
import type { App } from "./app.ts";

export const SCRIPTED = {
  model: "nobody/scripted",
  method: "grpo",
  strategy: "think",
  steps: 12,
  batch: 2,
  group: 4,
  validationItems: 6,
  elsewhere: true,
} as const;

const LONG_THOUGHT =
  "Let me go over all that happens in this story, slowly and from the very start.";

export async function generatedDataset(app: App, seed = 1): Promise<string> {
  const flags = ["--stories", "40", "--preset", "classic", "--no-twins", "--seed", String(seed)];
  const rows = await app.records("generate", ...flags);
  return (await app.import(`stories-${seed}.jsonl`, rows)).datasets[0].id;
}

function scriptedOutput(thought: string, answer: string) {
  return `\n${thought}\n</think>\n<answer> ${answer}</answer>`;
}

export async function claim(server, id: string, checkpoint = 0) {
  const work = await server.claimTraining(id, checkpoint);
  const { settings, attempt } = work;
  const report = (news) => server.reportTraining(id, { attempt, ...news });

  /** In a step's first group only the second rollout is right. The others are right throughout. */
  async function stepEvent(step: number, thought = LONG_THOUGHT) {
    const order = work.order.slice((step - 1) * settings.batch, step * settings.batch);
    const sampled = order.flatMap((index, group) =>
      Array.from({ length: settings.group }, (_, place) => {
        const { row, item } = work.examples[index];
        const output = scriptedOutput(
          thought,
          group > 0 || place === 1 ? item.answer : "<script>x",
        );
        return { row, ...item, output, finishReason: "stop" };
      }),
    );
    const { items } = await server.score({ ...settings, items: sampled });
    const rollouts = sampled.map((rollout, place) => ({ ...rollout, ...items[place] }));
    return { kind: "step", step, seconds: 1, loss: 0, rollouts };
  }

  return {
    work,
    report,
    stepEvent,
    step: async (step: number, thought?: string) =>
      report({ event: await stepEvent(step, thought) }),
    checkpoint: (step: number) => report({ event: { kind: "checkpoint", step } }),
    validate(step: number, answerOf: (row: number) => string, prompts = work.validation) {
      const answers = prompts.map(({ row }) => ({
        row,
        output: scriptedOutput("Hm.", answerOf(row)),
        finishReason: "stop",
      }));
      return report({ event: { kind: "answers", step, seconds: 1, answers } });
    },
  };
}

/** A whole training that learns every held-out answer, and stops reasoning after step 8. */
export async function collapsingTraining(server, request: object) {
  const { id, settings } = await server.startTraining({ ...SCRIPTED, ...request });
  const trainer = await claim(server, id);
  const rows = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await server.listDatasetRows(settings.dataset, NO_FILTER, cursor);
    rows.push(...page.items);
    cursor = page.nextCursor;
  }
  await trainer.validate(0, () => "nowhere");
  for (let step = 1; step <= SCRIPTED.steps; step++)
    await trainer.step(step, step > 8 ? "Hm." : undefined);
  await trainer.validate(SCRIPTED.steps, (row) => rows[row].answer);
  await trainer.report({ ending: { status: "done" } });
  return id;
}
