import { z } from "zod";

export const Progress = z.object({
  activity: z.string().describe("Such as `Downloading model_q4.onnx` or `Answering`."),
  done: z.number(),
  total: z.number().nullable(),
  unit: z.enum(["bytes", "stories", "traces", "rows", "files", "steps", "games"]),
});
export type Progress = z.infer<typeof Progress>;
