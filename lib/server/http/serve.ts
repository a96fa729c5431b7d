import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import next from "next";
import { TomscopeError, toFailure } from "#lib/schema/errors.ts";
import { queueRecheckIfOutdated } from "#lib/server/checking/recheck.ts";
import { addDemoIfEmpty } from "#lib/server/imports/demo.ts";
import { superviseJobs } from "#lib/server/jobs/supervisor.ts";
import { appRoot } from "#lib/server/paths.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { admit, type Exposure } from "./access.ts";

export interface ServeOptions extends Exposure {
  port: number;
  demo: boolean;
}

const SAFETY_HEADERS = new Map([
  ["x-content-type-options", "nosniff"],
  ["referrer-policy", "same-origin"],
  // A page never loads from, or talks to, another host.
  [
    "content-security-policy",
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'",
  ],
]);

async function listen(server: Server, { host, port }: ServeOptions): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === "EADDRINUSE";
    const message = isTaken
      ? `Port ${port} is in use. Stop what is using it, or choose another with --port.`
      : `Cannot listen on ${host}, port ${port}: ${toFailure(cause).message}`;
    throw new TomscopeError("conflict", message, { cause });
  }
  return (server.address() as AddressInfo).port;
}

/** Starts the app and its jobs, and resolves to its address once it answers. */
export async function serve(options: ServeOptions): Promise<string> {
  const store = currentStore();
  if (options.demo) await addDemoIfEmpty(store);
  await queueRecheckIfOutdated(store);

  const server = createServer();
  const port = await listen(server, options);
  const dev = process.env.NODE_ENV === "development";
  const app = next({ dir: appRoot(), dev, httpServer: server, hostname: "localhost", port });
  const prepared = app.prepare();

  server.on("request", async (request, response) => {
    response.setHeaders(SAFETY_HEADERS);
    const refusal = admit(request, options);
    if (refusal !== null) {
      response.writeHead(403, { "content-type": "application/json" });
      response.end(JSON.stringify({ error: { code: "forbidden", message: refusal } }));
      return;
    }
    await prepared;
    await app.getRequestHandler()(request, response);
  });

  await prepared;
  void superviseJobs(store);
  const host = isIPv6(options.host) ? `[${options.host}]` : options.host;
  return `http://${host}:${port}`;
}
