import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { stopJob } from "#lib/server/jobs/job-control.ts";

export const POST = handle(OPERATIONS.stopJob, ({ store, id }) => stopJob(store, id));
