import { once } from "node:events";
import { Redis, type RedisOptions } from "ioredis";
import { oneLine } from "#lib/models/describe-error.ts";
import { TomscopeError, toFailure } from "#lib/schema/errors.ts";

/** ioredis limits only the wait for a socket, and not for the first reply on it. */
const LONGEST_GREETING_MS = 10_000;

/** Fails at once if Redis cannot be reached. Later it reconnects by itself, for as long as it takes. */
export async function connectRedis(url: string, options: RedisOptions): Promise<Redis> {
  const redis = clientFor(url, options);
  // Whoever uses the connection hears of its errors from the commands that they fail.
  redis.on("error", () => {});
  const patience = AbortSignal.timeout(LONGEST_GREETING_MS);
  try {
    await Promise.all([once(redis, "ready", { signal: patience }), redis.connect()]);
    return redis;
  } catch (error) {
    throw giveUp(redis, patience.aborted ? new Error("it does not answer") : error);
  }
}

function clientFor(url: string, options: RedisOptions): Redis {
  try {
    // Parsed first, since ioredis would take REDISS:// in capitals for a plain connection.
    const { href, protocol } = new URL(url);
    if (/^rediss?:$/.test(protocol)) return new Redis(href, { ...options, lazyConnect: true });
  } catch {
    // The error would quote the address, and with it the password.
  }
  throw new TomscopeError(
    "invalid-request",
    "REDIS_URL must be like redis://host:6379 or rediss://user:password@host:6379, with the password percent-encoded.",
  );
}

/** Ends the connection, and says why. The address may hold a password, so only its host is named. */
export function giveUp(redis: Redis, error: unknown): TomscopeError {
  redis.disconnect();
  const { host, port } = redis.options;
  return new TomscopeError(
    "unreachable",
    `Redis at ${host}:${port} cannot be used (${oneLine(toFailure(error).message)}). Start it, or correct or unset REDIS_URL.`,
  );
}
