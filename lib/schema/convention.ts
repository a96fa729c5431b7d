import { z } from "zod";

/** The assumptions that turn events into beliefs. Benchmarks differ in them. */
export const ConventionName = z.enum(["everyday", "tomi", "hi-tom", "explore-tom"]);
export type ConventionName = z.infer<typeof ConventionName>;
