import { TomscopeError } from "#lib/schema/errors.ts";

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new TomscopeError("cancelled", "Cancelled.", { cause: signal.reason });
}
