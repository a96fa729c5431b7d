import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { MAX_SCORED_ITEMS, ScoreRequest } from "#lib/schema/training/reward.ts";
import { App } from "#lib/testing/app.ts";
import { MARBLE } from "#lib/testing/rows.ts";
import { hasTestModel } from "#lib/testing/test-model.ts";
import { scoreInParts } from "./run-trainer.ts";
import { scoreOutputs } from "./score-outputs.ts";

const CALLS = `
import sys
story, question, *outputs = sys.argv[1:]
columns = {"story": [story] * 2, "question": [question] * 2, "answer": ["green basket"] * 2}
chats = [[{"role": "assistant", "content": output}] for output in outputs]
extra = {"story": story, "question": question}
print(json.dumps([
    tomscope_reward(prompts=[], completions=outputs, **columns),
    tomscope_reward(prompts=[], completions=chats, **columns),
    [compute_score("any", output, "green basket", extra) for output in outputs],
]))`;

// Where the test model could be exported, there is Python.
test.skipIf(!hasTestModel)("the manual's functions for TRL and verl get rewards", async () => {
  const app = new App();
  onTestFinished(() => app.dispose());
  await app.serve();
  const [, functions] = /```python\n(.*?)```/s.exec(
    readFileSync("docs/models-and-training.md", "utf8"),
  );
  const outputs = ["green basket", "tin box"].map(
    (answer) => `<rules></rules><think></think><answer>${answer}</answer>`,
  );
  const { stdout } = await promisify(execFile)(
    process.env.TOMSCOPE_PYTHON || "python3",
    ["-c", functions + CALLS, MARBLE, "Where will Nadia look for the marble?", ...outputs],
    { env: { ...process.env, TOMSCOPE_URL: app.url } },
  );
  expect(JSON.parse(stdout)).toEqual(Array(3).fill([0.5, 0.1]));
});

test("a step with more rollouts than the route takes is scored whole, in order", async () => {
  const right = Array.from({ length: MAX_SCORED_ITEMS + 3 }, (_, index) => index % 3 === 0);
  const items = right.map((isRight) => ({
    story: MARBLE,
    question: "Where will Nadia look for the marble?",
    output: isRight ? "green basket" : "tin box",
  }));
  const route = { score: (request) => scoreOutputs(ScoreRequest.parse(request)) };
  const reply = await scoreInParts(route, { strategy: "direct", items });
  expect(reply.items.map(({ parts }) => parts.answer === 1)).toEqual(right);
});
