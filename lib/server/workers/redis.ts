import { Redis, type RedisOptions } from "ioredis";
import { TomscopeError, toFailure } from "#lib/schema/errors.ts";

/** Fails at once if Redis cannot be reached. Later it reconnects by itself, for as long as it takes. */
export async function connectRedis(url: string, options: RedisOptions): Promise<Redis> {
  const address = URL.parse(url);
  if (!address || !/^rediss?:$/.test(address.protocol)) {
    throw new TomscopeError("invalid-request", "REDIS_URL must be like redis://host:6379.");
  }
  const redis = new Redis(url, { ...options, lazyConnect: true });
  let lastError: unknown;
  redis.on("error", (error) => {
    lastError = error;
  });
  try {
    await redis.connect();
    return redis;
  } catch (error) {
    redis.disconnect();
    // The address may hold a password, so only its host is named.
    const reason = toFailure(lastError ?? error).message;
    throw new TomscopeError(
      "unreachable",
      `Redis at ${address.host} cannot be used (${reason}). Start it, or correct or unset REDIS_URL.`,
    );
  }
}
