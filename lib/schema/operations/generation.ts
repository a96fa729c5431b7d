import { GenerateRequest } from "../generation.ts";
import { Job } from "../job.ts";

export const GENERATION_OPERATIONS = {
  generateDataset: {
    method: "post",
    path: "/datasets",
    summary: "Generate a dataset. Once the job is done, its `imported` names the dataset.",
    access: "owner",
    body: GenerateRequest,
    status: 202,
    reply: Job,
  },
} as const;
