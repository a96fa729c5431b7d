import { once } from "node:events";
import type { RequestListener, Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import next from "next";
import { TomscopeError, toFailure } from "#lib/schema/errors.ts";
import type { Progress } from "#lib/schema/progress.ts";
import { openDoor } from "#lib/server/access/door.ts";
import type { Premises } from "#lib/server/access/identify.ts";
import { OWNER_ID, ownerName } from "#lib/server/access/people.ts";
import { issueSignInLink } from "#lib/server/access/sign-in-links.ts";
import { queueRecheckIfOutdated } from "#lib/server/checking/recheck.ts";
import { addDemoIfEmpty } from "#lib/server/imports/demo.ts";
import { superviseJobs } from "#lib/server/jobs/supervisor.ts";
import { appRoot } from "#lib/server/paths.ts";
import { keepHeapSmall } from "#lib/server/small-heap.ts";
import { currentStore, type Store } from "#lib/server/store/store.ts";
import { type Exposure, isEveryInterface, linkOrigin, needsSignIn } from "./exposure.ts";
import { passGate } from "./gate.ts";
import { createPatientServer } from "./patient-server.ts";

export interface ServeOptions extends Exposure {
  port: number;
  demo: boolean;
  onProgress: (progress: Progress) => void;
}

export interface Serving {
  address: string;
  /** Signs the owner in. `null` where nobody has to. */
  ownersLink: string | null;
}

const SAFETY_HEADERS = new Map([
  ["x-content-type-options", "nosniff"],
  ["referrer-policy", "same-origin"],
  // Together they let a model in the browser use several threads.
  ["cross-origin-opener-policy", "same-origin"],
  ["cross-origin-embedder-policy", "require-corp"],
  // A page never loads from, or talks to, another host.
  [
    "content-security-policy",
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'",
  ],
]);

function describeListenFault(error: unknown, host: string, port: number): string {
  switch ((error as NodeJS.ErrnoException).code) {
    case "EADDRINUSE":
      return `Port ${port} is in use. Stop what is using it, or choose another with --port.`;
    case "EACCES":
      return `You may not listen on port ${port}. Choose one above 1023 with --port.`;
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
      return `${host} is no address of this machine. Choose another with --host.`;
    default:
      return `Cannot listen on ${host}, port ${port}: ${toFailure(error).message}`;
  }
}

async function listen(server: Server, { host, port }: ServeOptions): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    throw new TomscopeError("conflict", describeListenFault(cause, host, port), { cause });
  }
  return (server.address() as AddressInfo).port;
}

function addressOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

async function issueOwnersLink(
  store: Store,
  { host, url }: Exposure,
  port: number,
): Promise<string> {
  const origin = url?.origin ?? addressOf(isEveryInterface(host) ? "127.0.0.1" : host, port);
  const { token } = await issueSignInLink(store, OWNER_ID);
  return `${origin}/join/${token}`;
}

async function openPremises(options: ServeOptions): Promise<Premises> {
  const store = currentStore();
  if (options.demo) await addDemoIfEmpty(store, options.onProgress);
  await queueRecheckIfOutdated(store);
  const door = openDoor(store, options, async (sessionOptions) => {
    // Loaded on first use: on loopback, usually nobody signs in.
    const { createSessions } = await import("#lib/server/access/sessions.ts");
    return createSessions(store, sessionOptions);
  });
  return { store, door, ownerName: await ownerName(store) };
}

async function openApp(server: Server, port: number): Promise<RequestListener> {
  const dev = process.env.NODE_ENV === "development";
  const app = next({ dir: appRoot(), dev, httpServer: server, hostname: "localhost", port });
  await app.prepare();
  return app.getRequestHandler();
}

/** Starts the app and its jobs, and resolves once it answers. */
export async function serve(options: ServeOptions): Promise<Serving> {
  keepHeapSmall();
  // The port comes first, so that a start which cannot have it leaves the store alone.
  const server = createPatientServer();
  const port = await listen(server, options);
  const starting = openPremises(options).then(async (premises) => ({
    premises,
    handle: await openApp(server, port),
  }));

  server.on("request", async (request, response) => {
    const started = await starting.catch(() => null);
    if (!started) return response.destroy();
    response.setHeaders(SAFETY_HEADERS);
    if (await passGate(started.premises, request, response)) started.handle(request, response);
  });

  try {
    const { store } = (await starting).premises;
    const ownersLink = needsSignIn(options) ? await issueOwnersLink(store, options, port) : null;
    void superviseJobs(store);
    const local = addressOf(options.host, port);
    // Nobody can open 0.0.0.0.
    const address = linkOrigin({ ...options, url: null }, new URL(local).host);
    return { address, ownersLink };
  } catch (error) {
    server.close().closeAllConnections();
    throw error;
  }
}
