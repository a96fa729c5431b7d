import { z } from "zod";
import { badFile, type Place } from "#lib/formats/faults.ts";
import type { Notices } from "#lib/formats/notices.ts";
import type { Source } from "#lib/formats/source.ts";
import { describeIssue } from "#lib/schema/errors.ts";

export const Text = z.string().regex(/\S/, "is empty");

export function parseShape<T>(shape: z.ZodType<T>, value: unknown, place: Place): T {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  throw badFile(place, `${describeIssue(result.error)}. Mend it, or get the file again.`);
}

/** Each record of a table, held to a shape. */
export async function* shapedRecords<Value>(
  source: Source,
  shape: z.ZodType<Value>,
  notices: Notices,
): AsyncGenerator<{ value: Value; place: Place }> {
  const table = await source.table();
  for await (const { cells, place } of table.records(source.file, notices)) {
    yield { value: parseShape(shape, Object.fromEntries(cells), place), place };
  }
}
