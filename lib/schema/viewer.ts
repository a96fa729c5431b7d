import { z } from "zod";

/** Who is asking, and what they may do. */
export const Viewer = z.object({
  annotator: z.string().describe("The author of a label that names none."),
  isOwner: z.boolean().describe("May import, run models and set endpoints."),
});
export type Viewer = z.infer<typeof Viewer>;
