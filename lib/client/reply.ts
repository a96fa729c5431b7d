import { type Call, callOf } from "#lib/schema/call.ts";
import type { ModelFacts } from "#lib/schema/model.ts";
import type { AskEvent } from "#lib/schema/models/ask.ts";
import type { Progress } from "#lib/schema/progress.ts";
import type { Row } from "#lib/schema/row.ts";

/** A model's reply to a typed question, as far as it has arrived. */
export interface Reply {
  status: "running" | "done" | "stopped" | "failed";
  row: Row;
  progress: Progress | null;
  facts: ModelFacts | null;
  error: string | null;
  pace: Pace;
}

/** Counts from each call's first token, since the time before it went into reading the prompt. */
interface Pace {
  tokens: number;
  milliseconds: number;
  lastTokenAt: number | null;
}

const FEWEST_TIMED_TOKENS = 3;

function paced({ tokens, milliseconds, lastTokenAt }: Pace, now: number): Pace {
  if (lastTokenAt === null) return { tokens, milliseconds, lastTokenAt: now };
  return { tokens: tokens + 1, milliseconds: milliseconds + now - lastTokenAt, lastTokenAt: now };
}

/** `null` for an endpoint, whose pieces of text need not be tokens. */
export function tokensPerSecond({ pace, facts }: Reply): number | null {
  const isKnown = facts?.backend === "onnx" && pace.tokens >= FEWEST_TIMED_TOKENS;
  return isKnown && pace.milliseconds > 0 ? (1000 * pace.tokens) / pace.milliseconds : null;
}

export function startReply(
  asked: Pick<Row, "story" | "question" | "answer" | "model" | "strategy"> & Partial<Row>,
): Reply {
  const { story, question, answer, choices = null, model, strategy } = asked;
  const item = { story, question, answer, choices };
  const row = { ...item, model, strategy, calls: [], sourceId: null, metadata: {} };
  const pace = { tokens: 0, milliseconds: 0, lastTokenAt: null };
  return { status: "running", row, progress: null, facts: null, error: null, pace };
}

function withCalls(reply: Reply, calls: Call[]): Reply {
  return { ...reply, row: { ...reply.row, calls } };
}

export function applyEvent(reply: Reply, { event, data }: AskEvent, now: number): Reply {
  const { calls } = reply.row;
  switch (event) {
    case "progress":
      return { ...reply, progress: data };
    case "model":
      return { ...reply, facts: data, progress: null };
    case "call": {
      const pace = { ...reply.pace, lastTokenAt: null };
      return withCalls({ ...reply, pace }, [...calls, { ...callOf(""), ...data }]);
    }
    case "token": {
      const last = calls.at(-1) ?? callOf("");
      return withCalls({ ...reply, pace: paced(reply.pace, now) }, [
        ...calls.slice(0, -1),
        { ...last, output: last.output + data.text },
      ]);
    }
    case "record":
      return { ...withCalls(reply, data.calls), status: "done" };
    case "error":
      return { ...reply, status: "failed", error: data.error.message };
  }
}
