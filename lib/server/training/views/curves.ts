import { findCollapse } from "#lib/query/training/collapse.ts";
import type { Curves } from "#lib/schema/training/training-views.ts";
import type { Db } from "#lib/server/store/store.ts";
import { stepFigures } from "./step-figures.ts";
import { listValidations } from "./validations.ts";
import { findWatched } from "./watched.ts";

export async function getCurves(db: Db, id: string): Promise<Curves> {
  const watched = await findWatched(db, id);
  const rollouts = await stepFigures(db, id);
  const losses = await db.trainingStep.findMany({
    where: { trainingId: id },
    select: { step: true, loss: true },
    orderBy: { step: "asc" },
  });
  const validations = await listValidations(db, id);
  return { id, ...watched, rollouts, validations, losses, collapse: findCollapse(rollouts) };
}
