import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { deleteStudy } from "#lib/server/manage/delete.ts";
import { getStudyDetail, setStudyOpen } from "#lib/server/studies/study-detail.ts";

export const GET = handle(OPERATIONS.getStudy, ({ store, id }) => getStudyDetail(store.read, id));

export const PUT = handle(OPERATIONS.setStudyOpen, ({ store, id, body }) =>
  setStudyOpen(store, id, body.isOpen),
);

export const DELETE = handle(OPERATIONS.deleteStudy, ({ store, id, query }) =>
  deleteStudy(store, id, query.labels),
);
