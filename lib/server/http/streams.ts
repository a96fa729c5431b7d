import type { AskEvent } from "#lib/schema/models/ask.ts";

export function eventStreamReply(events: ReadableStream<AskEvent>): Response {
  const lines = new TransformStream<AskEvent, string>({
    transform: ({ event, data }, controller) =>
      controller.enqueue(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`),
  });
  return new Response(events.pipeThrough(lines).pipeThrough(new TextEncoderStream()), {
    headers: { "content-type": "text/event-stream", "cache-control": "no-store, no-transform" },
  });
}
