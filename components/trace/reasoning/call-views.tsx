"use client";

import { useMemo } from "react";
import type { Call } from "#lib/schema/call.ts";
import { ExactText, type TextBlock } from "../text/exact-text.tsx";

const PREFILL_HEADING = "assistant (the start of the reply, supplied by the prompt)";
const SCORES_HEADING = "The scores that the model gave. It wrote no text";

function Legend() {
  return (
    <p className="mx-4 mt-3 select-none border-t pt-2 text-muted text-xs">
      ↵ line break, → tab, · extra space. Other invisible characters are named. Copying leaves the
      marks out.
    </p>
  );
}

export function RawView({ calls, streaming }: { calls: Call[]; streaming: boolean }) {
  const blocks = useMemo(
    () =>
      calls.map(({ output, weighing }, index) => {
        if (weighing) return { heading: SCORES_HEADING, text: JSON.stringify(weighing, null, 2) };
        const heading = calls.length > 1 ? `Call ${index + 1} of ${calls.length}` : null;
        return { heading, text: output, origin: { call: index, start: 0 } };
      }),
    [calls],
  );
  return <ExactText label="Raw output" blocks={blocks} follow={streaming} footer={<Legend />} />;
}

function promptBlocks({ messages, prefill }: Call, index: number, calls: Call[]): TextBlock[] {
  const call = calls.length > 1 ? `Call ${index + 1} · ` : "";
  const blocks = messages.map(({ role, content }) => ({ heading: call + role, text: content }));
  return prefill ? [...blocks, { heading: call + PREFILL_HEADING, text: prefill }] : blocks;
}

export function PromptView({ calls }: { calls: Call[] }) {
  const blocks = useMemo(() => calls.flatMap(promptBlocks), [calls]);
  if (blocks.length === 0) {
    return (
      <p className="px-4 pt-1 pb-4 text-muted">
        No prompt was recorded with this output. An imported file often holds only the story, the
        question and the reply.
      </p>
    );
  }
  return <ExactText label="Prompt" blocks={blocks} footer={<Legend />} />;
}
