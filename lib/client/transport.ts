import type { TraceFilter } from "#lib/query/traces/filter.ts";

/** How a feature's calls reach the server. Paths start below `base`. */
export interface Transport {
  base: string;
  /** Throws the server's refusal as a `TomscopeError`. */
  send(path: string, init?: RequestInit): Promise<Response>;
  /** As `send`, with the reply read as JSON. */
  request<Reply>(path: string, init?: RequestInit): Promise<Reply>;
  everyPage<Entry>(path: string, filter?: TraceFilter): Promise<Entry[]>;
  jsonBody(method: string, body: unknown): RequestInit;
}
