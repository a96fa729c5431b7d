import { EventsEdit, ProposalRequest } from "../given-events.ts";
import { Job } from "../job.ts";
import type { Operation } from "./operation.ts";

export const EVENTS_OPERATIONS = {
  editEvents: {
    method: "put",
    path: "/events",
    summary: "Store a person's events for a story. The job checks its runs again.",
    access: "owner",
    body: EventsEdit,
    status: 202,
    reply: Job,
  },
  proposeEvents: {
    method: "post",
    path: "/events/proposals",
    summary: "Have a model propose events for stories that the engine cannot read.",
    access: "owner",
    body: ProposalRequest,
    status: 202,
    reply: Job,
  },
} as const satisfies Record<string, Operation>;
