import { APIConnectionError, APIError } from "openai";
import { expect, it } from "vitest";
import { retryDelay } from "./retry.ts";

const NOW = Date.parse("2026-03-01T12:00:00Z");

it.each([
  ["12", 12_000],
  ["0.75", 750],
  ["Sun, 01 Mar 2026 12:00:30 GMT", 30_000],
  ["Sun, 01 Mar 2026 11:00:00 GMT", 500],
  ["soon", 500],
])("Retry-After: %s means a wait of %i ms", (value, wait) => {
  const error = new APIError(429, {}, "busy", new Headers({ "retry-after": value }));
  expect(retryDelay(error, 1, NOW)).toBe(wait);
});

it("doubles its own wait, then gives up", () => {
  const waits = [1, 2, 3, 4, 5].map((made) => retryDelay(new APIConnectionError({}), made));
  expect(waits).toEqual([500, 1000, 2000, 4000, null]);
});

it.each([429, 503])("outlasts a minute of HTTP %i, however short a wait is asked for", (status) => {
  const error = new APIError(status, {}, "busy", new Headers({ "retry-after": "1" }));
  const waits = [1, 2, 3, 4, 5, 6, 7, 8].map((made) => retryDelay(error, made));
  expect(waits).toEqual([1000, 1000, 2000, 4000, 8000, 16_000, 32_000, null]);
});

it("does not wait for credit that has run out", () => {
  const error = new APIError(429, { code: "insufficient_quota" }, "spent", new Headers());
  expect(retryDelay(error, 1)).toBeNull();
});
