import type { ApiToken, NewApiToken, TokenRequest } from "#lib/schema/access/access.ts";
import { Role } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { ApiToken as StoredToken } from "#lib/server/store/generated/client.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { releaseHolds } from "#lib/server/studies/pool.ts";
import { checkedGrant, studyNamed } from "./grants.ts";
import { isNameTaken, nameTaken } from "./names.ts";
import { hashToken, randomToken } from "./secrets.ts";

/** Lets people and secret scanners tell what it is. */
const PREFIX = "tomscope_";

async function toToken(db: Db, stored: StoredToken): Promise<ApiToken> {
  return {
    id: stored.id,
    name: stored.name,
    role: Role.parse(stored.role),
    study: stored.studyId === null ? null : await studyNamed(db, stored.studyId),
    createdAt: stored.createdAt.toISOString(),
  };
}

export async function listTokens(db: Db): Promise<ApiToken[]> {
  const stored = await db.apiToken.findMany({ orderBy: { createdAt: "asc" } });
  return Promise.all(stored.map((token) => toToken(db, token)));
}

export function findToken(db: Db, token: string): Promise<StoredToken | null> {
  return db.apiToken.findUnique({ where: { tokenHash: hashToken(token) } });
}

export async function createToken(store: Store, wanted: TokenRequest): Promise<NewApiToken> {
  const { name, role } = wanted;
  const token = PREFIX + randomToken();
  const grant = await checkedGrant(store.read, wanted);
  const stored = await store.write(async (tx) => {
    if (role === "annotator" && (await isNameTaken(tx, name))) {
      throw nameTaken(name, "An annotator's token signs labels with its name, so choose another.");
    }
    const data = { id: randomId(), tokenHash: hashToken(token), name, ...grant };
    return tx.apiToken.create({ data });
  });
  return { ...(await toToken(store.read, stored)), token };
}

export async function revokeToken(store: Store, id: string): Promise<undefined> {
  await store.write(async (tx) => {
    const token = await tx.apiToken.findUnique({ where: { id } });
    if (!token) throw new TomscopeError("not-found", "There is no such token.");
    if (token.role === "annotator") await releaseHolds(tx, [token.name]);
    await tx.apiToken.delete({ where: { id } });
  });
}
