import { z } from "zod";
import { ConventionName } from "#lib/schema/convention.ts";
import { Terms } from "#lib/schema/dataset.ts";
import { GivenEvents } from "#lib/schema/given-events.ts";
import { AnnotatorName, LabelRevision } from "#lib/schema/label.ts";
import { Judgement } from "#lib/schema/models/judge.ts";
import { ProbeLog } from "#lib/schema/probes/trace-probes.ts";
import { Row } from "#lib/schema/row.ts";
import { RuleSet } from "#lib/schema/rules/rule-set.ts";
import { Run } from "#lib/schema/run.ts";
import { Tour } from "#lib/schema/share/tour.ts";
import { AssignmentState, Study, StudyItemKind } from "#lib/schema/study/study.ts";
import { MethodComparison } from "#lib/schema/training/method-comparison.ts";
import { Training, TrainingSettings } from "#lib/schema/training/training.ts";

export const ARCHIVE_FORMAT = "tomscope-archive";
/** Raised when an older reader would misread an archive. A field with a default does not raise it. */
export const ARCHIVE_VERSION = 1;

const DAY = /[0-9]{4}-[0-9]{2}-[0-9]{2}/.source;
const MINUTE = /[0-9]{2}:[0-9]{2}/.source;
const SECOND = /:[0-9]{2}(?:[.,][0-9]+)?/.source;
const OFFSET = /Z|([+-][0-9]{2})(?::?([0-9]{2}))?/.source;
const ISO_TIME = new RegExp(`^(${DAY})[T ](${MINUTE})(${SECOND})?(?:${OFFSET})$`);
const NOT_A_TIME = "Give an ISO date and time with an offset, such as 2026-01-31T09:30:00+01:00";

function spelledOut(time: string): string {
  const [, day, minute, second = ":00", hours = "+00", minutes = "00"] = ISO_TIME.exec(time) ?? [];
  return `${day}T${minute}${second.replace(",", ".")}${hours}:${minutes}`;
}

/** Any offset is read. The store keeps, and writes, UTC to the millisecond. */
const Time = z
  .string()
  .regex(ISO_TIME, NOT_A_TIME)
  .meta({ id: "Time", description: "An ISO 8601 date and time with an offset." })
  .transform(spelledOut)
  .pipe(z.iso.datetime({ offset: true, error: NOT_A_TIME }))
  .transform((time) => new Date(time).toISOString())
  .pipe(z.iso.datetime(NOT_A_TIME));

const Id = z.string().regex(/^[A-Za-z0-9_-]{1,64}$/);
const Position = z.number().int().min(0);
const ArchivedAt = Time.nullable().default(null).describe("When it was put away, if it is.");

export const ArchiveHeader = z.object({
  format: z.literal(ARCHIVE_FORMAT),
  version: z.number().int(),
});

/** Only what people and models made. Whatever the checker derives is derived again on import. */
export const ArchiveEntry = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("dataset"),
    id: Id,
    name: z.string(),
    ...Terms.shape,
    convention: ConventionName.nullable().default(null),
    createdAt: Time,
    archivedAt: ArchivedAt,
  }),
  z.object({
    kind: z.literal("row"),
    dataset: Id,
    ...Row.omit({ calls: true, model: true, strategy: true, events: true }).shape,
  }),
  z.object({
    kind: z.literal("run"),
    id: Id,
    dataset: Id,
    ...Run.pick({ name: true, model: true, strategy: true }).shape,
    ...Run.pick({ origin: true, file: true, settings: true }).shape,
    itemColumns: z.array(z.string()).describe("The metadata that describes items, not answers."),
    createdAt: Time,
    archivedAt: ArchivedAt,
  }),
  z.object({ kind: z.literal("trace"), id: Id, run: Id, ...Row.omit({ events: true }).shape }),
  z.object({ kind: z.literal("events"), story: z.string(), ...GivenEvents.shape, updatedAt: Time }),
  z.object({ kind: z.literal("judgement"), trace: Id, ...Judgement.shape }),
  z.object({ kind: z.literal("label"), trace: Id, ...LabelRevision.shape, createdAt: Time }),
  z.object({ kind: z.literal("trace-probes"), trace: Id, updatedAt: Time, log: ProbeLog }),
  z.object({ kind: z.literal("rule-set"), ...RuleSet.shape, id: Id, createdAt: Time }),
  z.object({ kind: z.literal("tour"), ...Tour.shape, id: Id, createdAt: Time }),
  z.object({
    kind: z.literal("training"),
    id: Id,
    dataset: Id,
    ...Training.pick({ name: true, checkpoint: true, isFinished: true }).shape,
    ...Training.pick({ seconds: true, hardware: true }).shape,
    settings: TrainingSettings.extend({ warmStart: Id.nullable() }),
    attempt: Position.describe("How often a trainer has taken it up."),
    losses: z.array(z.number().nullable()).describe("From step 1."),
    createdAt: Time,
  }),
  z.object({
    kind: z.literal("method-comparison"),
    ...MethodComparison.shape,
    id: Id,
    createdAt: Time,
  }),
  z.object({
    kind: z.literal("study"),
    ...Study.omit({ progress: true }).shape,
    id: Id,
    createdAt: Time,
  }),
  z.object({
    kind: z.literal("study-item"),
    study: Id,
    trace: Id,
    use: StudyItemKind,
    stratum: z.string().nullable(),
    position: Position,
    assignments: z.array(
      z.object({
        id: Id,
        annotator: AnnotatorName,
        position: Position,
        state: AssignmentState,
        heldUntil: Time,
      }),
    ),
  }),
]);
export type ArchiveEntry = z.infer<typeof ArchiveEntry>;

export const ArchiveFooter = z.object({ kind: z.literal("end"), entries: z.number().int() });

/** The JSON Schema that each line of an archive meets. */
export function archiveJsonSchema(): object {
  const header = ArchiveHeader.extend({ version: z.literal(ARCHIVE_VERSION) });
  const line = z.union([header, ...ArchiveEntry.options, ArchiveFooter]).meta({
    title: `A line of a tomscope archive, version ${ARCHIVE_VERSION}`,
    description:
      "The header comes first, and `end` last with the number of lines between them. An entry comes after the entries that it names.",
  });
  return z.toJSONSchema(line, { io: "input" });
}
