import { nameKey } from "#lib/schema/access/access.ts";
import { contentId, randomId } from "#lib/server/store/ids.ts";
import type { Db } from "#lib/server/store/store.ts";

/** Somebody who worked in a study, but has no account: an archive holds labels and no accounts. */
export interface Returner {
  /** Their account gets the same id. */
  id: string;
  name: string;
  studies: string[];
}

export async function listReturners(db: Db): Promise<Returner[]> {
  const users = await db.user.findMany({ select: { name: true } });
  const tokens = await db.apiToken.findMany({ where: { role: "annotator" } });
  const inUse = new Set([...users, ...tokens].map(({ name }) => nameKey(name)));
  const worked = await db.assignment.groupBy({
    by: ["annotator", "studyId"],
    orderBy: [{ annotator: "asc" }, { studyId: "asc" }],
  });
  const returners = new Map<string, Returner>();
  for (const { annotator: name, studyId } of worked) {
    if (inUse.has(nameKey(name))) continue;
    const returner = returners.get(name) ?? { id: contentId("returner", name), name, studies: [] };
    returner.studies.push(studyId);
    returners.set(name, returner);
  }
  return [...returners.values()];
}

/** Access always hangs on an invite. They get their own, so that revoking another spares them. */
export async function readmit(tx: Db, { id: userId, studies }: Returner): Promise<void> {
  for (const studyId of studies) {
    const invite = await tx.invite.create({ data: { id: randomId(), role: "annotator", studyId } });
    await tx.admission.create({ data: { userId, inviteId: invite.id } });
  }
}
