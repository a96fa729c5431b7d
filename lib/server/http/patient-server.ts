import { createServer, type Server } from "node:http";

const HEADERS_MS = 60_000;
const STALLED_MS = 120_000;

/** Lets a request's body take as long as it needs, and hangs up on one that has stopped arriving. */
export function createPatientServer(stalledMs: number = STALLED_MS): Server {
  // Without a limit on the whole request, Node would set none on its headers either.
  const server = createServer({ requestTimeout: 0, headersTimeout: HEADERS_MS });
  return server.on("request", (request, response) => {
    response.setTimeout(stalledMs, () => {
      // A reply may be silent for longer, as while a model loads.
      if (!request.complete) request.destroy();
    });
  });
}
