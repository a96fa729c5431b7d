import { nameKey } from "#lib/schema/access/access.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Db } from "#lib/server/store/store.ts";

/** Labels know their author only by name, so a name on one is taken even if nobody signs in by it. */
export async function isNameTaken(db: Db, name: string): Promise<boolean> {
  const users = await db.user.findMany({ select: { name: true } });
  const tokens = await db.apiToken.findMany({ where: { role: "annotator" } });
  const authors = await db.$queryRaw<{ name: string }[]>`
    SELECT annotator AS name FROM LatestLabel UNION SELECT annotator FROM Assignment`;
  const holders = [{ name: "owner" }, ...users, ...tokens, ...authors];
  return holders.some((holder) => nameKey(holder.name) === nameKey(name));
}

export function nameTaken(name: string, advice: string): TomscopeError {
  return new TomscopeError("conflict", `The name “${name}” is taken. ${advice}`);
}
