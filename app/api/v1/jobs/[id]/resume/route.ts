import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { resumeJob } from "#lib/server/jobs/job-control.ts";

export const POST = handle(OPERATIONS.resumeJob, ({ store, id }) => resumeJob(store, id));
