import { filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";
import type { Failure } from "#lib/schema/errors.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { MAX_PAGE_SIZE, type Page } from "#lib/schema/page.ts";

/** How a feature's calls reach the server. Paths start below `base`. */
export interface Transport {
  base: string;
  /** Throws the server's refusal as a `TomscopeError`. */
  send(path: string, init?: RequestInit): Promise<Response>;
  /** As `send`, with the reply read as JSON. */
  request<Reply>(path: string, init?: RequestInit): Promise<Reply>;
  /** As `send`, for a call whose reply says nothing. */
  perform(path: string, init: RequestInit): Promise<void>;
  /** A list that comes whole, in one page. */
  list<Entry>(path: string): Promise<Entry[]>;
  everyPage<Entry>(path: string, filter?: TraceFilter): Promise<Entry[]>;
  jsonBody(method: string, body: unknown): RequestInit;
}

const UNREACHABLE = "The server does not answer. Check that tomscope is still running.";

function jsonBody(method: string, body: unknown): RequestInit {
  return { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
}

export function pageQuery(limit: number, cursor: string | undefined, filter?: TraceFilter): string {
  const params = filter ? filterToParams(filter) : new URLSearchParams();
  params.set("limit", String(limit));
  if (cursor !== undefined) params.set("cursor", cursor);
  return params.toString();
}

export function createTransport(origin: string, credentials: Record<string, string>): Transport {
  const base = `${origin}/api/v1`;

  async function send(path: string, init?: RequestInit): Promise<Response> {
    const headers = { ...credentials, ...init?.headers };
    const response = await fetch(base + path, { ...init, headers }).catch((cause: unknown) => {
      if (init?.signal?.aborted) throw new TomscopeError("cancelled", "Stopped.");
      throw new TomscopeError("unreachable", UNREACHABLE, { cause });
    });
    if (response.ok) return response;
    // A proxy in between answers in its own words, not in JSON.
    const reply: { error?: Failure } = await response.json().catch(() => ({}));
    throw new TomscopeError(
      reply.error?.code ?? "unreachable",
      reply.error?.message ?? UNREACHABLE,
    );
  }

  async function request<Reply>(path: string, init?: RequestInit): Promise<Reply> {
    return (await send(path, init)).json();
  }

  async function everyPage<Entry>(path: string, filter?: TraceFilter): Promise<Entry[]> {
    const entries: Entry[] = [];
    let cursor: string | undefined;
    do {
      const page = await request<Page<Entry>>(
        `${path}?${pageQuery(MAX_PAGE_SIZE, cursor, filter)}`,
      );
      entries.push(...page.items);
      cursor = page.nextCursor ?? undefined;
    } while (cursor !== undefined);
    return entries;
  }

  async function perform(path: string, init: RequestInit): Promise<void> {
    await send(path, init);
  }

  async function list<Entry>(path: string): Promise<Entry[]> {
    return (await request<Page<Entry>>(path)).items;
  }

  return { base, send, request, perform, list, everyPage, jsonBody };
}
