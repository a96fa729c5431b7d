import { APIConnectionError, APIError } from "openai";
import { oneLine, rootMessage } from "#lib/models/describe-error.ts";
import { type ErrorCode, isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint } from "#lib/schema/model.ts";
import { isOutOfCredit, readRetryAfter } from "./retry.ts";

/** Reasoning models refuse these whatever the prompt. */
const ADVICE_BY_FIELD = new Map([
  ["temperature", "Set the temperature to 1."],
  ["top_p", "Set top-p to 1."],
  ["stream", "Choose a model that this account may stream."],
]);

/** The error has no `cause`, since the original may hold the key. */
export function explainFailure(
  error: unknown,
  endpoint: Endpoint,
  key: string | null,
): TomscopeError {
  if (isTomscopeError(error)) return error;
  const subject = `Endpoint "${endpoint.name}"`;
  const reason = oneLine(withoutKey(rootMessage(error), key));
  if (error instanceof APIConnectionError) {
    const advice = "Check its address, and that the server is running.";
    return new TomscopeError("unreachable", `${subject} cannot be reached: ${reason}. ${advice}`);
  }
  if (!(error instanceof APIError) || error.status === undefined) {
    const advice = "See the server's log, or try again.";
    return new TomscopeError(
      "model-failed",
      `${subject} gave no whole reply: ${reason}. ${advice}`,
    );
  }
  const answered = `${subject} answered ${reason}.`;
  const setting = ADVICE_BY_FIELD.get(error.param ?? "");
  if (setting) return new TomscopeError("invalid-request", `${answered} ${setting}`);
  return new TomscopeError(codeFor(error.status), `${answered} ${adviceFor(error, endpoint)}`);
}

function codeFor(status: number): ErrorCode {
  if ([401, 403, 404].includes(status)) return "model-unavailable";
  return [400, 413, 422].includes(status) ? "prompt-refused" : "model-failed";
}

function adviceFor(error: APIError, { keyVariable }: Endpoint): string {
  const { status, headers } = error;
  if (isOutOfCredit(error)) return "Check the account's credit and its spending limit.";
  if (status === 401 || status === 403) {
    return keyVariable
      ? `Check the key in ${keyVariable}.`
      : "Name the environment variable that holds its key.";
  }
  if (status === 404) return "Check the model's name, and the address, which usually ends in /v1.";
  if (codeFor(status ?? 0) === "prompt-refused") {
    return "Check the model's name, its context size and the sampling.";
  }
  const wait = readRetryAfter(headers, Date.now());
  return wait ? `It asks for a wait of ${Math.ceil(wait / 1000)} seconds.` : "Try again later.";
}

/** Servers echo a refused key, whole or with its middle starred out. */
function withoutKey(message: string, key: string | null): string {
  if (key === null) return message;
  const isStarredKey = (word: string): boolean =>
    word.includes("***") && (word.includes(key.slice(0, 3)) || word.includes(key.slice(-3)));
  return message
    .replaceAll(key, "[key]")
    .replace(/\S+/g, (word) => (isStarredKey(word) ? "[key]" : word));
}
