import type { IncomingMessage } from "node:http";
import { type Audience, isAdmitted, type Role, Viewer } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";

/** Carries the gate's finding to the routes. Never taken from the client. */
const VIEWER_HEADER = "x-tomscope-viewer";

const NOT_SIGNED_IN =
  "Sign in first: in a browser by a link from the owner, in a script by a valid token in `Authorization: Bearer TOKEN`.";
const ACCESS_ENDED = "Your access has ended. Ask the owner for a new link.";
const OPEN_TO: Record<Role, string> = {
  owner: "the server's owner",
  annotator: "annotators and the owner",
  viewer: "viewers and the owner",
  worker: "workers and the owner",
};

export function dropClaimedViewer(request: IncomingMessage): void {
  delete request.headers[VIEWER_HEADER];
}

export function attachViewer(request: IncomingMessage, viewer: Viewer): void {
  request.headers[VIEWER_HEADER] = encodeURIComponent(JSON.stringify(viewer));
}

export function viewerOf(request: Request): Viewer {
  return Viewer.parse(JSON.parse(decodeURIComponent(request.headers.get(VIEWER_HEADER) ?? "")));
}

export function unauthenticated({ hasSession }: Viewer): TomscopeError {
  return new TomscopeError("unauthenticated", hasSession ? ACCESS_ENDED : NOT_SIGNED_IN);
}

export function requireAdmitted(viewer: Viewer, audience: Audience): void {
  if (audience === "anyone" || isAdmitted(viewer.role, audience)) return;
  if (viewer.role === null) throw unauthenticated(viewer);
  throw new TomscopeError("forbidden", `Only ${OPEN_TO[audience]} may do this.`);
}
