import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import type { Model } from "#lib/models/model.ts";
import type { Call } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import { Sampling } from "#lib/schema/model.ts";
import { type AnswerOptions, answerItem } from "./answer-item.ts";
import { WORKED_EXAMPLES } from "./prompts/examples.ts";
import { findStrategy, STRATEGIES } from "./registry.ts";

const ITEM: Item = {
  story: "Ada put the coin in the vase.",
  question: "Where is the coin?",
  answer: "GOLD",
  choices: ["vase", "drawer"],
};

function silentModel(canContinue: boolean): Model {
  return {
    facts: {
      backend: "onnx",
      model: "",
      revision: null,
      precision: null,
      device: null,
      fallback: null,
    },
    canContinue,
    async generate({ messages, prefill, seed }) {
      return { messages, prefill, seed, output: "", finishReason: "stop" };
    },
    score: async ({ continuations }) => continuations.map(() => 0),
    async close() {},
  };
}

async function ask(name: string, changes: Partial<AnswerOptions> = {}, item = ITEM): Promise<Call> {
  const options = { model: silentModel(true), strategy: findStrategy(name), seed: 5, ...changes };
  const [call] = await answerItem(item, { sampling: Sampling.parse({}), ...options });
  return call as Call;
}

describe.each([
  ["direct", "<answer>"],
  ["think", "<think>"],
  ["rules", "<rules>"],
])("%s", (name, openingTag) => {
  it(`starts the reply with ${openingTag} only for a model that can continue`, async () => {
    expect((await ask(name)).prefill).toBe(openingTag);
    expect((await ask(name, { model: silentModel(false) })).prefill).toBeNull();
  });

  it("puts the item last, with its choices and without its answer", async () => {
    const onCall = vi.fn();
    const { messages, prefill, seed } = await ask(name, { onCall });
    expect(messages.at(-1)?.content).toBe(
      `Story:\n${ITEM.story}\n\nQuestion: ${ITEM.question}\nChoices:\nA. vase\nB. drawer`,
    );
    expect(JSON.stringify(messages)).not.toContain("GOLD");
    expect(onCall).toHaveBeenCalledExactlyOnceWith({ messages, prefill });
    expect(seed).toBe(5);
  });
});

it("changes no prompt without raising its version", async () => {
  const digests: string[] = [];
  const item = { ...ITEM, question: "Where will Ada look for the coin?" };
  const asking = { model: silentModel(true), sampling: Sampling.parse({}), seed: 5 };
  for (const strategy of STRATEGIES) {
    const { name, promptVersion } = strategy;
    const calls = await answerItem(item, { ...asking, strategy });
    const digest = createHash("sha256").update(JSON.stringify(calls));
    digests.push(`${name} ${promptVersion} ${digest.digest("hex").slice(0, 8)}`);
  }
  expect(digests).toMatchInlineSnapshot(`
    [
      "direct 1 c585fc9c",
      "think 1 425bea55",
      "rules 1 f2223e9e",
      "perspective 1 a9407c82",
      "remind 1 bb17118c",
      "symbolic 1 1c06e744",
      "bayes 1 ec20f465",
    ]
  `);
});

it("has no example whose answer occurs in the sample stories", () => {
  const rows = readFileSync("docs/sample-stories.jsonl", "utf8");
  for (const { answer } of WORKED_EXAMPLES) expect(rows).not.toContain(answer);
});

it("lists the strategies when a name is unknown", () => {
  expect(() => findStrategy("cot")).toThrow("Choose: direct, think, rules,");
});
