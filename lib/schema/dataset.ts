import { z } from "zod";

export const Dataset = z
  .object({
    id: z.string(),
    name: z.string(),
    items: z.number().int(),
    stories: z.number().int(),
    runs: z.number().int(),
    credit: z.string().nullable(),
    licence: z.string().nullable(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "Dataset" });
export type Dataset = z.infer<typeof Dataset>;
