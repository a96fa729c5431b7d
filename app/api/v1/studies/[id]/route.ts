import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { deleteStudy } from "#lib/server/manage/delete.ts";
import { changeStudy, getStudyDetail } from "#lib/server/studies/study-detail.ts";

export const GET = handle(OPERATIONS.getStudy, ({ store, id }) => getStudyDetail(store.read, id));

export const PATCH = handle(OPERATIONS.changeStudy, ({ store, id, body }) =>
  changeStudy(store, id, body),
);

export const DELETE = handle(OPERATIONS.deleteStudy, ({ store, id, query }) =>
  deleteStudy(store, id, query.labels),
);
