import type { Call } from "#lib/schema/call.ts";
import type { Claim, ClaimStatus, Span, Verdict } from "#lib/schema/record.ts";
import type { ItemAnalysis } from "#lib/story/analysis.ts";
import { endsInLoop, isPlaceholder, onlyRestates } from "./surface.ts";

export interface TraceToJudge {
  analysis: ItemAnalysis;
  steps: Span[];
  rules: Span[];
  calls: Call[];
  strategy: string | null;
  modelAnswer: string | null;
  matchesDerived: boolean | null;
}

export interface Judgement {
  steps: { status: ClaimStatus; claims: Claim[] }[];
  firstError: number | null;
  verdict: Verdict;
  reason: string;
}

export function judgeTrace(trace: TraceToJudge): Judgement {
  const steps = trace.steps.map(() => ({ status: "unchecked" as const, claims: [] }));
  return { steps, firstError: null, ...verdictOf(trace) };
}

function verdictOf(trace: TraceToJudge): Pick<Judgement, "verdict" | "reason"> {
  const texts = [...trace.rules, ...trace.steps].map((part) => part.text);
  if (trace.analysis.order === 0) {
    return { verdict: "control", reason: "The question asks for a fact, not a belief." };
  }
  if (trace.strategy === "direct") {
    return { verdict: "no-reasoning", reason: "No reasoning was asked for." };
  }
  if (trace.modelAnswer === null && endsInLoop(trace.calls.at(-1)?.output ?? "")) {
    return { verdict: "unclear", reason: "The text loops and reaches no answer." };
  }
  if (isPlaceholder(texts) || onlyRestates(texts, trace.modelAnswer)) {
    return { verdict: "shortcut", reason: "The reasoning says nothing of the story." };
  }
  return { verdict: "unchecked", reason: "The reasoning could not be read." };
}
