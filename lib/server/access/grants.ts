import type { Role } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Named } from "#lib/schema/named.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findStudy } from "#lib/server/studies/stored-study.ts";

export async function studyNamed(db: Db, id: string): Promise<Named> {
  return { id, name: (await findStudy(db, id)).name };
}

/** The columns that say what an invite or a token opens. */
export async function checkedGrant(
  db: Db,
  { role, study }: { role: Role; study?: string | undefined },
): Promise<{ role: Role; studyId: string | null }> {
  if (role === "annotator") {
    if (study) return { role, studyId: (await findStudy(db, study)).id };
    throw new TomscopeError("invalid-request", "study: name the study that they will annotate.");
  }
  if (study === undefined) return { role, studyId: null };
  throw new TomscopeError(
    "invalid-request",
    `study: only annotators are kept to one study, and the role ${role} reads everything. Leave it out.`,
  );
}
