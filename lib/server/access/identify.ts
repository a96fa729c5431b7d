import type { IncomingHttpHeaders } from "node:http";
import { Role, type Viewer } from "#lib/schema/access/viewer.ts";
import { needsSignIn } from "#lib/server/http/exposure.ts";
import type { Store } from "#lib/server/store/store.ts";
import type { Door } from "./door.ts";
import { findMember } from "./people.ts";
import { findToken } from "./tokens.ts";

type Identity = Pick<Viewer, "role" | "annotator" | "studies">;

export interface Premises {
  store: Store;
  door: Door;
  ownerName: string;
}

const NOBODY: Identity = { role: null, annotator: "", studies: [] };
const BEARER = /^bearer\b/i;

function owner({ ownerName }: Premises): Identity {
  return { role: "owner", annotator: ownerName, studies: [] };
}

async function byToken(premises: Premises, token: string): Promise<Identity> {
  const stored = await findToken(premises.store.read, token);
  if (!stored) return NOBODY;
  if (stored.role === "owner") return owner(premises);
  const studies = stored.studyId === null ? [] : [stored.studyId];
  return { role: Role.parse(stored.role), annotator: stored.name, studies };
}

async function byCookie({ store, door }: Premises, cookie: string): Promise<Identity> {
  const userId = await (await door.sessions()).userIdOf(new Headers({ cookie }));
  if (userId === null) return NOBODY;
  const { hasAccess, role, name, studies } = await findMember(store.read, userId);
  return { role: hasAccess ? role : null, annotator: name, studies };
}

/** Whoever shows a token or a session is judged by it alone, even where others need none. */
export async function identify(
  premises: Premises,
  { authorization = "", cookie = "" }: IncomingHttpHeaders,
): Promise<Viewer> {
  const hasSession = cookie.includes(`${premises.door.cookiePrefix}.session_token=`);
  let identity = needsSignIn(premises.door.exposure) ? NOBODY : owner(premises);
  if (BEARER.test(authorization)) {
    identity = await byToken(premises, authorization.replace(BEARER, "").trim());
  } else if (hasSession) {
    identity = await byCookie(premises, cookie);
  }
  return { ...identity, isOwner: identity.role === "owner", hasSession };
}
