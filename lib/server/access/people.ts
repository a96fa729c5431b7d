import { nameKey, type Person } from "#lib/schema/access/access.ts";
import { Role } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { releaseHolds } from "#lib/server/studies/pool.ts";
import { studyNamed } from "./grants.ts";
import { listReturners } from "./returning.ts";

export const OWNER_ID = "owner";

const WITH_INVITES = { admissions: { include: { invite: true } } } as const;
type StoredUser = Prisma.UserGetPayload<{ include: typeof WITH_INVITES }>;

export interface Member extends Omit<Person, "studies"> {
  studies: string[];
}

function toMember({ id, name, role, admissions, createdAt }: StoredUser): Member {
  return {
    id,
    name,
    role: Role.parse(role),
    studies: [...new Set(admissions.flatMap(({ invite }) => invite.studyId ?? []))],
    hasAccess: id === OWNER_ID || admissions.length > 0,
    createdAt: createdAt.toISOString(),
  };
}

export async function findMember(db: Db, id: string): Promise<Member> {
  const user = await db.user.findUnique({ where: { id }, include: WITH_INVITES });
  if (!user) throw new TomscopeError("not-found", "There is no such person.");
  return toMember(user);
}

export async function addUser(tx: Db, id: string, name: string, role: Role): Promise<void> {
  const email = `${id}@tomscope.invalid`;
  await tx.user.create({ data: { id, name, nameKey: nameKey(name), role, email } });
}

/** Named once, after the user who first serves the folder, so that their labels stay theirs. */
export async function ownerName(store: Store): Promise<string> {
  const owner = await store.read.user.findUnique({ where: { id: OWNER_ID } });
  if (owner) return owner.name;
  const name = process.env.USER || process.env.USERNAME || "owner";
  await store.write((tx) => addUser(tx, OWNER_ID, name, "owner"));
  return name;
}

export async function listPeople(db: Db): Promise<Person[]> {
  const users = await db.user.findMany({ include: WITH_INVITES, orderBy: { createdAt: "asc" } });
  const returners = (await listReturners(db)).map(
    (returner): Member => ({ ...returner, role: "annotator", hasAccess: false, createdAt: null }),
  );
  const people = [...users.map(toMember), ...returners].map(async (member) => ({
    ...member,
    studies: await Promise.all(member.studies.map((id) => studyNamed(db, id))),
  }));
  return Promise.all(people);
}

/** Their browsers forget who they were too, so an invite that is still open cannot restore them. */
export async function removePerson(store: Store, userId: string): Promise<undefined> {
  if (userId === OWNER_ID) throw new TomscopeError("conflict", "The owner cannot be removed.");
  await store.write(async (tx) => {
    const { name } = await findMember(tx, userId);
    await releaseHolds(tx, [name]);
    await tx.admission.deleteMany({ where: { userId } });
    await tx.session.deleteMany({ where: { userId } });
    await tx.signInLink.deleteMany({ where: { userId } });
  });
}
