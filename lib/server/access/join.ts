import { type Joined, type JoinRequest, nameKey, type Offer } from "#lib/schema/access/access.ts";
import { homeOf } from "#lib/schema/access/pages.ts";
import { Role } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { currentDoor } from "./door.ts";
import { studyNamed } from "./grants.ts";
import { isNameTaken, nameTaken } from "./names.ts";
import { addUser, findMember, type Member } from "./people.ts";
import { idSignedIn } from "./secrets.ts";
import { spendLink, userIdOfLink } from "./sign-in-links.ts";

interface Link {
  /** `null` for a link that signs one person in. */
  inviteId: string | null;
  role: Role;
  studyId: string | null;
  /** Whose link it is, or who already has the invite's role in this browser. */
  person: Member | null;
}

async function readLink(db: Db, token: string, callerId: string | null): Promise<Link> {
  const userId = await userIdOfLink(db, token);
  if (userId !== null) {
    const person = await findMember(db, userId);
    return { inviteId: null, role: person.role, studyId: null, person };
  }
  const id = idSignedIn(currentDoor().secret, "invite", token);
  const invite = id === null ? null : await db.invite.findUnique({ where: { id } });
  if (!invite) {
    throw new TomscopeError(
      "not-found",
      "This link was used, revoked or cut short, or it has expired. Ask whoever sent it for a new one.",
    );
  }
  const role = Role.parse(invite.role);
  const caller = callerId === null ? null : await findMember(db, callerId);
  const person = caller?.role === role ? caller : null;
  return { inviteId: invite.id, role, studyId: invite.studyId, person };
}

/** Changes nothing, as chat apps and mail scanners open links before people do. */
export async function offerOf(db: Db, token: string, headers: Headers): Promise<Offer> {
  const sessions = await currentDoor().sessions();
  const link = await readLink(db, token, await sessions.userIdOf(headers));
  return {
    kind: link.inviteId === null ? "sign-in" : "invite",
    role: link.role,
    study: link.studyId === null ? null : await studyNamed(db, link.studyId),
    name: link.person?.name ?? null,
  };
}

async function userFor(tx: Db, { person, role }: Link, { name }: JoinRequest): Promise<string> {
  if (person && nameKey(name ?? person.name) === nameKey(person.name)) return person.id;
  if (name === undefined) throw new TomscopeError("invalid-request", "name: Type a name.");
  if (await isNameTaken(tx, name)) {
    throw nameTaken(name, "Choose another. If it is yours, ask the owner for a sign-in link.");
  }
  const id = randomId();
  await addUser(tx, id, name, role);
  return id;
}

/** Gives the id of the user who is let in. */
async function accept(tx: Db, link: Link, token: string, wanted: JoinRequest): Promise<string> {
  const { inviteId } = link;
  if (inviteId === null) {
    await spendLink(tx, token);
    return userFor(tx, link, {});
  }
  const ids = { userId: await userFor(tx, link, wanted), inviteId };
  await tx.admission.upsert({ where: { userId_inviteId: ids }, create: ids, update: {} });
  return ids.userId;
}

function pageAfter({ studyId, role, person, inviteId }: Link): string {
  if (studyId !== null) return `/annotate/${encodeURIComponent(studyId)}`;
  return homeOf(inviteId !== null || person?.hasAccess ? role : null);
}

export async function join(
  store: Store,
  token: string,
  wanted: JoinRequest,
  request: Headers,
): Promise<Response> {
  const sessions = await currentDoor().sessions();
  const callerId = await sessions.userIdOf(request);
  // Read first, so that a stranger with no link never takes the write lock.
  const joined: Joined = { page: pageAfter(await readLink(store.read, token, callerId)) };
  const userId = await store.write(async (tx) =>
    accept(tx, await readLink(tx, token, callerId), token, wanted),
  );
  if (userId === callerId) return Response.json(joined);
  return Response.json(joined, { headers: await sessions.start(userId, request) });
}
