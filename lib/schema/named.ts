import { z } from "zod";

export const MAX_NAME_LENGTH = 200;

/** What a person calls a run, a training or a copy. */
export const Name = z.string().trim().min(1).max(MAX_NAME_LENGTH);

/** Enough of a stored thing to show it and to link to it. */
export const Named = z.object({ id: z.string(), name: z.string() });
export type Named = z.infer<typeof Named>;
