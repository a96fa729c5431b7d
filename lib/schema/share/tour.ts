import { z } from "zod";

const MOST_STOPS = 50;
export const LONGEST_CAPTION = 500;
export const LONGEST_TOUR_TITLE = 200;

export const View = z
  .string()
  .max(2000)
  .regex(/^\/\w\S*$/, "Give a page's address from its first slash, such as /traces/ID.")
  .describe("A page's address, such as `/traces/ID?step=2`.");

export const TourStop = z.object({
  view: View,
  caption: z.string().trim().max(LONGEST_CAPTION).default(""),
});
export type TourStop = z.infer<typeof TourStop>;

export const TourContent = z.object({
  title: z.string().trim().min(1, "Give the tour a title.").max(LONGEST_TOUR_TITLE),
  stops: z.array(TourStop).max(MOST_STOPS, `A tour has at most ${MOST_STOPS} stops.`),
});
export type TourContent = z.infer<typeof TourContent>;

/** Views in the order in which a talk shows them. */
export const Tour = z
  .object({ id: z.string(), ...TourContent.shape, createdAt: z.iso.datetime() })
  .meta({ id: "Tour" });
export type Tour = z.infer<typeof Tour>;
