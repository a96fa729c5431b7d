import { z } from "zod";

const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 1000;

export const PageRequest = z.object({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
  cursor: z.string().optional().describe("The `nextCursor` of the page before."),
});
export type PageRequest = z.infer<typeof PageRequest>;

export interface Page<Entry> {
  items: Entry[];
  nextCursor: string | null;
}

export function pageOf<Entry>(entry: z.ZodType<Entry>): z.ZodType<Page<Entry>> {
  return z.object({ items: z.array(entry), nextCursor: z.string().nullable() });
}
