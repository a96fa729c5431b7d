import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getJob } from "#lib/server/jobs/job-control.ts";

export const GET = handle(OPERATIONS.getJob, ({ store, id }) => getJob(store, id));
