import { useEffect, useRef, useState } from "react";
import { isTomscopeError } from "#lib/schema/errors.ts";
import type { AskEvent, AskRequest } from "#lib/schema/models/ask.ts";
import { applyEvent, type Reply, startReply } from "./reply.ts";

const CUT_OFF =
  "The connection closed before the model had finished. Check that tomscope is still running, then run again.";

/** A server, or this browser. */
export interface Asker {
  ask(request: AskRequest, signal: AbortSignal): AsyncIterable<AskEvent>;
}

export interface Asking {
  reply: Reply | null;
  ask(request: AskRequest): Promise<void>;
  stop(): void;
}

/** Streams one reply at a time. However fast tokens come, it changes at most once a frame. */
export function useAsk(asker: Asker | null): Asking {
  const [reply, setReply] = useState<Reply | null>(null);
  const controller = useRef<AbortController | null>(null);
  useEffect(() => () => controller.current?.abort(), []);

  async function ask(request: AskRequest): Promise<void> {
    if (!asker) return;
    controller.current = new AbortController();
    const { signal } = controller.current;
    let latest = startReply(request);
    let frame = 0;
    let problem = CUT_OFF;
    setReply(latest);

    try {
      for await (const event of asker.ask(request, signal)) {
        latest = applyEvent(latest, event, performance.now());
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(() => setReply(latest));
      }
    } catch (error) {
      if (isTomscopeError(error)) problem = error.message;
    }

    cancelAnimationFrame(frame);
    if (latest.status !== "running") setReply(latest);
    else if (signal.aborted) setReply({ ...latest, status: "stopped" });
    else setReply({ ...latest, status: "failed", error: problem });
  }

  return { reply, ask, stop: () => controller.current?.abort() };
}
