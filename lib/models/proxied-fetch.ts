import type { Dispatcher, RequestInit as UndiciInit } from "undici";
import { TomscopeError } from "#lib/schema/errors.ts";

/** A proxy would look for these on its own machine. */
const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

/** Follows HTTPS_PROXY, HTTP_PROXY and NO_PROXY, and gives up after `silenceMs` without a byte. */
export async function connectionsTo(server: string, silenceMs: number): Promise<Dispatcher> {
  // Loaded late, since it is slow to load and takes over the connections of Node's own `fetch`.
  const { Agent, EnvHttpProxyAgent } = await import("undici");
  const timeouts = { headersTimeout: silenceMs, bodyTimeout: silenceMs };
  if (LOOPBACK_HOSTS.includes(URL.parse(server)?.hostname ?? "")) return new Agent(timeouts);
  try {
    // Most proxies tunnel only to port 443, so plain HTTP is forwarded instead.
    return new EnvHttpProxyAgent({ ...timeouts, proxyTunnel: false });
  } catch {
    // No cause is kept, since the address may hold a password.
    const message = "HTTPS_PROXY or HTTP_PROXY is no address. Write it as http://HOST:PORT.";
    throw new TomscopeError("invalid-request", message);
  }
}

/** A `fetch` for one server. Node's own knows no proxy, and always gives up after five minutes. */
export async function proxiedFetch(server: string, silenceMs: number): Promise<typeof fetch> {
  const dispatcher = await connectionsTo(server, silenceMs);
  const undici = await import("undici");
  return (url, init) =>
    undici.fetch(String(url), { ...(init as UndiciInit), dispatcher }) as Promise<Response>;
}
