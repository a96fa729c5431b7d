import { z } from "zod";
import { ModelChoice, ModelFacts, Sampling } from "./model.ts";

export const EventKind = z.enum([
  "enter",
  "leave",
  "in",
  "move",
  "tell",
  "look",
  "label",
  "state",
  "miss",
  "notice",
]);
export type EventKind = z.infer<typeof EventKind>;

/** What each kind names, in order. Only a room may be left empty. */
export const EVENT_FIELDS: Record<EventKind, string[]> = {
  enter: ["person", "room"],
  leave: ["person", "room"],
  in: ["thing", "place"],
  move: ["person", "thing", "place"],
  tell: ["speaker", "hearer", "thing", "place"],
  look: ["person", "place"],
  label: ["place", "thing"],
  state: ["thing", "state"],
  miss: ["person"],
  notice: ["person"],
};

export const MOST_EVENT_LINES = 500;
export const LONGEST_EVENT_NAME = 200;

export function hasItsNames({ kind, names }: { kind: EventKind; names: string[] }): boolean {
  const fields = EVENT_FIELDS[kind];
  const isFilled = (field: string, index: number): boolean => field === "room" || !!names[index];
  return names.length <= fields.length && fields.every(isFilled);
}

export const EventLine = z
  .object({
    sentence: z.number().int().min(0).describe("From 0. In a conversation, the turn."),
    kind: EventKind,
    names: z.array(z.string().trim().max(LONGEST_EVENT_NAME)),
  })
  .refine(hasItsNames, "Give each of the names that this kind of event has, and no more.");
export type EventLine = z.infer<typeof EventLine>;

export const EventsOrigin = z.enum(["parsed", "model", "edited"]);
export type EventsOrigin = z.infer<typeof EventsOrigin>;

export const ORIGIN_TITLES: Record<EventsOrigin, string> = {
  parsed: "Parsed",
  model: "Model-proposed",
  edited: "Edited",
};

/** Events that stand in for the engine's own reading, wherever this very story is stored. */
export const GivenEvents = z
  .object({
    origin: EventsOrigin.exclude(["parsed"]),
    lines: z.array(EventLine).max(MOST_EVENT_LINES),
    proposal: z
      .object({ facts: ModelFacts, promptVersion: z.number().int(), output: z.string() })
      .nullable()
      .describe("What a model wrote, kept through any editing."),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: "GivenEvents" });
export type GivenEvents = z.infer<typeof GivenEvents>;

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
