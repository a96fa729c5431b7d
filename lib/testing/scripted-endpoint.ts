import { json } from "node:stream/consumers";
import { serveOnLoopback } from "./loopback-server.ts";

interface Chat {
  messages: { content: string }[];
}

/** An OpenAI-compatible server that by default names the tin box, until it has no replies left. */
export async function scriptedEndpoint() {
  const held: (() => void)[] = [];
  const endpoint = {
    url: "",
    /** The model that its replies name. */
    serves: "scripted-2026-01",
    /** Once this reaches 0, requests get no reply. */
    repliesLeft: Number.POSITIVE_INFINITY,
    requests: [] as { body: Chat; authorization?: string }[],
    hangUps: 0,
    /** Answers the requests that got no reply, and all later ones. */
    release() {
      endpoint.repliesLeft = Number.POSITIVE_INFINITY;
      for (const answer of held.splice(0)) answer();
    },
    /** A prompt that matches gets HTTP 400. */
    refuses: null as RegExp | null,
    replyTo: (_prompt: string) => "<answer>tin box</answer>",
  };
  const server = await serveOnLoopback(async (request, response) => {
    const body = (await json(request)) as Chat;
    const prompt = body.messages.at(-1)?.content ?? "";
    endpoint.requests.push({ body, authorization: request.headers.authorization });
    if (endpoint.refuses?.test(prompt)) {
      response.writeHead(400, { "content-type": "application/json" });
      response.end(JSON.stringify({ error: { message: "content filter" } }));
      return;
    }
    if (endpoint.repliesLeft <= 0) {
      response.on("close", () => {
        endpoint.hangUps += 1;
      });
      await new Promise<void>((resolve) => held.push(resolve));
    }
    endpoint.repliesLeft -= 1;
    const choice = {
      index: 0,
      delta: { content: endpoint.replyTo(prompt) },
      finish_reason: "stop",
    };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      `data: ${JSON.stringify({ model: endpoint.serves, choices: [choice] })}\n\ndata: [DONE]\n\n`,
    );
  });
  endpoint.url = `${server.url}/v1`;
  return endpoint;
}
