import { createLiveSource } from "#lib/client/live-source.ts";
import type { Workbench } from "#lib/client/source.ts";
import { TomscopeError } from "#lib/schema/errors.ts";

/** The app on another machine. */
export function serverAt(url: string): Workbench {
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol)) {
    throw new TomscopeError(
      "invalid-request",
      "--url needs the app's address, with http or https.",
    );
  }
  const token = process.env.TOMSCOPE_TOKEN;
  return createLiveSource(address.origin, token ? { authorization: `Bearer ${token}` } : {})
    .workbench;
}
