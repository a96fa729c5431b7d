import { z } from "zod";

export const Role = z.enum(["owner", "annotator", "viewer", "worker"]);
export type Role = z.infer<typeof Role>;

/** Whom a route or page is for. `anyone` includes those who have not signed in. */
export type Audience = Role | "anyone";

/** Who is asking, and what they may do. */
export const Viewer = z.object({
  role: Role.nullable().describe("`null` before signing in, and once access has ended."),
  annotator: z.string().describe("The author of a label that names none."),
  studies: z.array(z.string()).describe("The ids of those that an annotator is invited to."),
  isOwner: z.boolean().describe("May import, run models and set endpoints."),
  hasSession: z.boolean().describe("The browser has signed in, even if its access has ended."),
});
export type Viewer = z.infer<typeof Viewer>;

/** The owner may do all. The others may do only what is for their own role, or for anyone. */
export function isAdmitted(role: Role | null, audience: Audience): boolean {
  return audience === "anyone" || role === "owner" || role === audience;
}
