import type { IncomingMessage, ServerResponse } from "node:http";
import { homeOf, mayOpen, PAGES, type PageAddress } from "#lib/schema/access/pages.ts";
import type { Viewer } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Operation } from "#lib/schema/operations/operation.ts";
import { OPERATIONS } from "#lib/schema/operations.ts";
import { identify, type Premises } from "#lib/server/access/identify.ts";
import { attachViewer, dropClaimedViewer, requireAdmitted, unauthenticated } from "./access.ts";
import { errorReply } from "./error-reply.ts";
import { requireOwnSite } from "./exposure.ts";
import { serveFiles } from "./files.ts";

const REFUSAL_PAGE = "/sign-in";
const MISSING_PAGE = "/_not-found";
/** The app's own code, styles and icon. They hold no data. */
const ASSETS = ["/_next/static/", "/icon.svg"];
const DEVELOPMENT_ASSETS = ["/_next/", "/__nextjs"];

function isAsset(pathname: string): boolean {
  const more = process.env.NODE_ENV === "development" ? DEVELOPMENT_ASSETS : [];
  return [...ASSETS, ...more].some((start) => pathname.startsWith(start));
}

function matches(pattern: string, pathname: string): boolean {
  const wanted = pattern.split("/");
  const given = pathname.split("/");
  const fits = (part: string, index: number): boolean =>
    part.startsWith("{") ? given[index] !== "" : part === given[index];
  return wanted.length === given.length && wanted.every(fits);
}

/** As in the router, a fixed address comes before a pattern that also fits it. */
function patternFor<Pattern extends string>(
  patterns: Pattern[],
  pathname: string,
): Pattern | undefined {
  const exact = patterns.find((pattern) => pattern === pathname);
  return exact ?? patterns.find((pattern) => matches(pattern, pathname));
}

function operationFor(method: string, pathname: string): Operation | undefined {
  const verb = method === "HEAD" ? "get" : method.toLowerCase();
  const operations = Object.values<Operation>(OPERATIONS).filter((one) => one.method === verb);
  const byPattern = new Map(operations.map((one) => [`/api/v1${one.path}`, one]));
  return byPattern.get(patternFor([...byPattern.keys()], pathname) ?? "");
}

function guardRoute(viewer: Viewer, method: string, pathname: string): void {
  const operation = operationFor(method, pathname);
  if (operation) requireAdmitted(viewer, operation.access);
  else if (viewer.role === null) throw unauthenticated(viewer);
  else {
    const message = "There is no such route. /api/v1/openapi.json lists them all.";
    throw new TomscopeError("not-found", message);
  }
}

/** What to show in place of a page that is refused, under its own address. */
function standIn({ role }: Viewer, pathname: string): { url: string; status: number } | null {
  const page = patternFor(Object.keys(PAGES) as PageAddress[], pathname);
  if (page && mayOpen(role, page)) return null;
  if (role === null) return { url: REFUSAL_PAGE, status: 401 };
  if (!page) return { url: MISSING_PAGE, status: 404 };
  return { url: REFUSAL_PAGE, status: 403 };
}

async function admit(
  premises: Premises,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  requireOwnSite(request, premises.door.exposure);
  dropClaimedViewer(request);
  const address = URL.parse(`http://localhost${request.url}`);
  if (!address) throw new TomscopeError("invalid-request", "That is not an address.");
  if (await serveFiles(premises, { request, response }, address.pathname)) return false;
  // The app must route the very path that was judged here.
  const pathname = address.pathname.replace(/(?<=.)\/$/, "");
  request.url = pathname + address.search;
  if (isAsset(pathname)) return true;

  response.setHeader("cache-control", "private, no-store");
  const viewer = await identify(premises, request.headers);
  attachViewer(request, viewer);
  if (pathname === "/") {
    response.writeHead(307, { location: homeOf(viewer.role) }).end();
    return false;
  }
  if (pathname.startsWith("/api/")) {
    guardRoute(viewer, request.method ?? "", pathname);
    return true;
  }
  const refusal = standIn(viewer, pathname);
  if (refusal) {
    request.url = refusal.url;
    response.statusCode = refusal.status;
  }
  return true;
}

/** Stands before the whole app. Resolves to `false` where it has answered the request itself. */
export async function passGate(
  premises: Premises,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  try {
    return await admit(premises, request, response);
  } catch (error) {
    const reply = errorReply(error);
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
    return false;
  }
}
