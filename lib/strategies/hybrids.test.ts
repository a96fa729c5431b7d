import { describe, expect, it } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { PICNIC } from "#lib/testing/prose-rows.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { bayes } from "./bayes.ts";
import type { Respondent, Strategy } from "./strategy.ts";
import { symbolic } from "./symbolic.ts";

const SENTENCES = [
  "Ada and Ben entered the hall.",
  "The coin is in the vase.",
  "Ada left the hall.",
  "Ben moved the coin to the drawer.",
];
const ITEM = {
  story: SENTENCES.join("\n"),
  question: "Where will Ada look for the coin?",
  choices: ["vase", "drawer"],
};

async function traceOf(strategy: Strategy, stand: Partial<Respondent>, item = ITEM) {
  const calls = await strategy.ask(item, { canContinue: false, ...stand } as Respondent);
  const about = { model: "m", strategy: strategy.name, sourceId: null, metadata: {} };
  return checkRow({ ...item, answer: "vase", calls, ...about });
}

const writing = (output: string): Partial<Respondent> => ({
  reply: async ({ messages }) => ({ ...callOf(output), messages }),
});

describe("bayes", () => {
  const PERCEIVED = [1, 1, 1, 0.2];
  const LIKELIHOODS = { vase: [0.3, 0.8, 0.5, 0.1], drawer: [0.3, 0.2, 0.5, 0.9] };

  async function score(context: string, continuations: string[]) {
    if (continuations[0] !== " Yes") {
      return LIKELIHOODS[context.includes("Answer: vase") ? "vase" : "drawer"].map(Math.log);
    }
    const chance = PERCEIVED[SENTENCES.findIndex((text) => context.endsWith(`"${text}"\nAnswer:`))];
    return [chance, 1 - chance].map(Math.log);
  }

  it("gives the posterior that is worked out on paper in the manual", async () => {
    const { posterior, modelAnswer, outcome, answeredBy } = await traceOf(bayes, { score });
    // Drift turns 0.8 into 0.77, and that into 0.743.
    // Had Ada seen the move: 0.0743 / (0.0743 + 0.2313). She did with chance 0.2.
    const vase = [0.5, 0.8, 0.77, 0.2 * (743 / 3056) + 0.8 * 0.77];
    expect(posterior.people).toEqual(["Ada"]);
    expect(posterior.sentences.map(({ shares }) => shares)).toEqual(
      vase.map((share) => [expect.closeTo(share, 12), expect.closeTo(1 - share, 12)]),
    );
    expect([modelAnswer, outcome, answeredBy]).toEqual(["vase", "right", "posterior"]);
  });

  it("lets every sentence count for a question on a fact", async () => {
    const item = { ...ITEM, question: "Where is the coin really?" };
    expect((await traceOf(bayes, { score }, item)).modelAnswer).toBe("drawer");
  });

  it("follows the person asked about, not one whom a preamble names", async () => {
    const item = { ...ITEM, question: "Information: It was Ben who moved it.\nDoes Ada know?" };
    expect((await traceOf(bayes, { score }, item)).posterior.people).toEqual(["Ada"]);
  });

  it("gives no answer where the candidates tie", async () => {
    const even = async (_: string, continuations: string[]) => continuations.map(() => -1);
    expect((await traceOf(bayes, { score: even })).outcome).toBe("no-answer");
  });

  it("has the model propose candidates where the question offers none", async () => {
    const stand = { ...writing("<candidates>\n- Vase\n- vase\n- drawer\n</candidates>"), score };
    const { posterior, outcome } = await traceOf(bayes, stand, { ...ITEM, choices: null });
    expect(posterior.candidates).toHaveLength(2);
    expect(outcome).toBe("right");
  });

  it("refuses a story past its limit before asking anything", async () => {
    const item = { ...ITEM, story: "Ada waited.\n".repeat(101) };
    await expect(traceOf(bayes, {}, item)).rejects.toMatchObject({ code: "too-large" });
  });
});

describe("symbolic", () => {
  const LINES = [
    "1: enter(Ada, hall)",
    "1: enter(Ben, hall)",
    "2: in(coin, vase)",
    "3: leave(Ada, hall)",
    "4: move(Ben, coin, drawer)",
  ];
  const listing = (lines: string[]) => writing(`<events>\n${lines.join("\n")}\n</events>`);

  it("has the engine answer from the model's events, and checks each", async () => {
    const { modelAnswer, answeredBy, steps } = await traceOf(symbolic, listing(LINES));
    expect([modelAnswer, answeredBy]).toEqual(["vase", "engine"]);
    expect(steps.map(({ status }) => status)).toEqual(LINES.map(() => "true"));
  });

  it("takes a move that is written as a placing to be true", async () => {
    const record = await traceOf(symbolic, listing(LINES.with(4, "4: in(coin, drawer)")));
    expect(record.firstError).toBeNull();
  });

  it("goes wrong with the model's events, though the engine can read the story", async () => {
    const record = await traceOf(symbolic, listing(LINES.with(3, "3: leave(Cy, hall)")));
    expect(record).toMatchObject({ modelAnswer: "drawer", derivedAnswer: "vase", firstError: 3 });
  });

  it("ignores an answer that the model writes itself", async () => {
    const record = await traceOf(symbolic, writing("<answer>vase</answer>"));
    expect(record.outcome).toBe("no-answer");
  });

  it("refuses a conversation without asking the model", async () => {
    await expect(traceOf(symbolic, {}, { ...ITEM, story: PICNIC })).rejects.toThrow("conversation");
  });

  it("never shows the model the question", async () => {
    const calls = await symbolic.ask(ITEM, listing(LINES) as Respondent);
    expect(JSON.stringify(calls)).not.toContain("Where will Ada");
  });
});
