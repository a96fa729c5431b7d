import type { Invite, InviteRequest } from "#lib/schema/access/access.ts";
import { Role } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { releaseHolds } from "#lib/server/studies/pool.ts";
import { currentDoor, joinUrl } from "./door.ts";
import { checkedGrant, studyNamed } from "./grants.ts";
import { signedId } from "./secrets.ts";

const WITH_PEOPLE = { admissions: { include: { user: true } } } as const;
type StoredInvite = Prisma.InviteGetPayload<{ include: typeof WITH_PEOPLE }>;

async function toInvite(db: Db, stored: StoredInvite, request: Request): Promise<Invite> {
  return {
    id: stored.id,
    url: joinUrl(request, signedId(currentDoor().secret, "invite", stored.id)),
    role: Role.parse(stored.role),
    study: stored.studyId === null ? null : await studyNamed(db, stored.studyId),
    people: stored.admissions.map(({ user }) => user.name).sort(),
    createdAt: stored.createdAt.toISOString(),
  };
}

export async function listInvites(db: Db, request: Request): Promise<Invite[]> {
  const stored = await db.invite.findMany({ include: WITH_PEOPLE, orderBy: { createdAt: "asc" } });
  return Promise.all(stored.map((invite) => toInvite(db, invite, request)));
}

export async function createInvite(
  store: Store,
  wanted: InviteRequest,
  request: Request,
): Promise<Invite> {
  const data = { id: randomId(), ...(await checkedGrant(store.read, wanted)) };
  const stored = await store.write((tx) => tx.invite.create({ data, include: WITH_PEOPLE }));
  return toInvite(store.read, stored, request);
}

/** Its admissions go with it. Sessions stay, so that a new invite finds people as themselves. */
export async function revokeInvite(store: Store, id: string): Promise<undefined> {
  await store.write(async (tx) => {
    const invite = await tx.invite.findUnique({ where: { id } });
    if (!invite) throw new TomscopeError("not-found", "There is no such invite.");
    const { studyId } = invite;
    const otherWayIn = { invite: { id: { not: id }, studyId } };
    const shutOut = await tx.user.findMany({
      where: { admissions: { some: { inviteId: id }, none: otherWayIn } },
    });
    const names = shutOut.map(({ name }) => name);
    await releaseHolds(tx, names, studyId ?? undefined);
    await tx.invite.delete({ where: { id } });
  });
}
