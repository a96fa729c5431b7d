import { Published } from "../files/published.ts";
import { Job } from "../job.ts";
import { PageRequest, pageOf } from "../page.ts";
import type { Operation } from "./operation.ts";

export const PUBLISHED_OPERATIONS = {
  listPublished: {
    method: "get",
    path: "/published",
    summary: "The benchmarks and runs that can be fetched, with their terms and what is stored.",
    access: "owner",
    query: PageRequest,
    reply: pageOf(Published),
  },
  fetchPublished: {
    method: "post",
    path: "/published/{id}",
    summary: "Start downloading and importing one, or get the job that is already doing so.",
    access: "owner",
    status: 202,
    reply: Job,
  },
} as const satisfies Record<string, Operation>;
