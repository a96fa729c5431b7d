import { TomscopeError } from "#lib/schema/errors.ts";
import type { LabelRevision } from "#lib/schema/label.ts";
import type { RulingRequest } from "#lib/schema/study/study-results.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Store } from "#lib/server/store/store.ts";
import { findSetup } from "#lib/server/studies/stored-study.ts";

export async function putRuling(
  store: Store,
  studyId: string,
  { trace, ...request }: RulingRequest & { annotator: string },
): Promise<LabelRevision> {
  const study = await findSetup(store.read, studyId);
  const item = await store.read.studyItem.findFirst({
    where: { studyId: study.id, trace: { id: plainText(trace) }, kind: { not: "practice" } },
  });
  if (!item) {
    throw new TomscopeError("not-found", `The study did not draw the trace "${trace}".`);
  }
  return putLabel(store, trace, request, { study, purpose: "ruling" });
}
