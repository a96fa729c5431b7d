// What is served from folders, to anyone: the browser's runtime, and copies that have a link.
import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import path from "node:path";
import send from "send";
import type { Premises } from "#lib/server/access/identify.ts";
import { idSignedIn } from "#lib/server/access/secrets.ts";
import { RUNTIME_PREFIX, runtimeFolder } from "#lib/server/models/browser-model.ts";
import { PREVIEW_IMAGE } from "#lib/server/share/site-page.ts";
import { hasLink, LINK_PREFIX, siteOf } from "#lib/server/share/stored-share.ts";
import { linkOrigin } from "./exposure.ts";

const LINK_ENDED = "This link has been revoked, or is incomplete. Ask its sender for a new one.";

interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
}

function sendFile({ request, response }: Exchange, root: string, file: string): void {
  // Browsers ask again each time, so that revoking a link takes effect at once.
  response.setHeader("cache-control", "private, no-cache");
  send(request, file, { root, index: false }).pipe(response);
}

async function sendShared(
  { store, door }: Premises,
  exchange: Exchange,
  rest: string,
): Promise<void> {
  const { request, response } = exchange;
  const [token = "", ...folders] = rest.split("/");
  const id = idSignedIn(door.secret, "share", token);
  response.setHeader("x-robots-tag", "noindex");
  if (id === null || !hasLink(store, id)) {
    response.writeHead(404, { "content-type": "text/plain; charset=utf-8" }).end(LINK_ENDED);
    return;
  }
  const home = `${LINK_PREFIX}${encodeURIComponent(token)}/`;
  if (folders.length === 0) {
    response.writeHead(307, { location: home }).end();
    return;
  }
  if (folders.join("") !== "") return sendFile(exchange, siteOf(store, id), folders.join("/"));
  // A preview's image needs a whole address, which a download of this copy must not give away.
  const image = linkOrigin(door.exposure, request.headers.host ?? "") + home + PREVIEW_IMAGE;
  const page = await readFile(path.join(siteOf(store, id), "index.html"), "utf8");
  response
    .writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" })
    .end(page.replace(`"${PREVIEW_IMAGE}"`, () => `"${encodeURI(image)}"`));
}

/** Resolves to whether the address was one of these. */
export async function serveFiles(
  premises: Premises,
  exchange: Exchange,
  pathname: string,
): Promise<boolean> {
  if (pathname.startsWith(RUNTIME_PREFIX)) {
    sendFile(exchange, runtimeFolder(), pathname.slice(RUNTIME_PREFIX.length));
    return true;
  }
  if (!pathname.startsWith(LINK_PREFIX)) return false;
  await sendShared(premises, exchange, pathname.slice(LINK_PREFIX.length));
  return true;
}
