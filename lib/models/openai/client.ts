import OpenAI, { type APIError } from "openai";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint } from "#lib/schema/model.ts";

/** The library reads only `{ error }`, and calls any other complaint "no body". */
class CompatibleClient extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    // Gemini sends a list. Mistral and older vLLM send a bare message, and FastAPI a `detail`.
    const complaint = Array.isArray(body) ? body[0] : body;
    return super.makeStatusError(status, { error: complaint?.error ?? complaint }, text, headers);
  }
}

/** The library would add keys and headers from OPENAI_* variables, so its headers are replaced. */
export function createClient(endpoint: Endpoint, key: string | null, send: typeof fetch): OpenAI {
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (key !== null) headers.authorization = `Bearer ${key}`;
  return new CompatibleClient({
    baseURL: endpoint.url,
    apiKey: "unused",
    fetch: (url, init) => send(url, { ...init, headers }),
    timeout: Math.ceil(endpoint.timeoutSeconds * 1000),
    // The library does not retry a stream that breaks off, so all retrying is ours.
    maxRetries: 0,
    logLevel: "off",
  });
}

export function readKey({ name, keyVariable }: Endpoint): string | null {
  if (keyVariable === null) return null;
  const key = process.env[keyVariable]?.trim();
  if (key) return key;
  throw new TomscopeError(
    "model-unavailable",
    `Endpoint "${name}" takes its key from ${keyVariable}, which is not set. Set it, then start tomscope again.`,
  );
}
