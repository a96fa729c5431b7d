import { z } from "zod";
import { EventLine, MOST_EVENT_LINES } from "../given-events.ts";
import { Job } from "../job.ts";
import { ModelChoice, Sampling } from "../model.ts";

const StoryText = z.string().describe("The story's exact text, as a record gives it.");

export const EventsEdit = z.object({
  story: StoryText,
  lines: z.array(EventLine).max(MOST_EVENT_LINES).nullable().describe("`null` removes them."),
});
export type EventsEdit = z.infer<typeof EventsEdit>;

export const ProposalRequest = ModelChoice.extend({
  maxTokens: Sampling.shape.maxTokens,
  dataset: z.string().optional().describe("Its stories that have no events yet."),
  story: StoryText.optional(),
  limit: z.number().int().min(1).optional().describe("Only the first so many unread stories."),
}).refine(
  ({ dataset, story }) => (dataset === undefined) !== (story === undefined),
  "Give either a dataset or a story.",
);
export type ProposalRequest = z.infer<typeof ProposalRequest>;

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
} as const;
