import { type Exposure, linkOrigin } from "#lib/server/http/exposure.ts";
import { processWide } from "#lib/server/process-wide.ts";
import { shortId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { folderSecret } from "./secrets.ts";
import type { SessionOptions, Sessions } from "./sessions.ts";

/** What a running server needs in order to let people in. */
export interface Door {
  exposure: Exposure;
  secret: string;
  cookiePrefix: string;
  sessions(): Promise<Sessions>;
}

const current = processWide<Door>("door");

export function openDoor(
  store: Store,
  exposure: Exposure,
  loadSessions: (options: SessionOptions) => Promise<Sessions>,
): Door {
  const secret = folderSecret(store.directory);
  // Browsers share cookies among a host's ports, and so among the servers of several data folders.
  const cookiePrefix = `tomscope-${shortId(secret)}`;
  const origin = exposure.url?.origin ?? "http://localhost";
  let sessions: Promise<Sessions> | undefined;
  current.value = {
    exposure,
    secret,
    cookiePrefix,
    sessions: () => {
      sessions ??= loadSessions({ secret, cookiePrefix, origin });
      return sessions;
    },
  };
  return current.value;
}

export function currentDoor(): Door {
  if (!current.value) throw new Error("The app was not started by `tomscope serve`.");
  return current.value;
}

/** The link for a token, to be opened by somebody other than the caller. */
export function joinUrl(request: Request, token: string): string {
  const origin = linkOrigin(currentDoor().exposure, request.headers.get("host") ?? "");
  return `${origin}/join/${token}`;
}
