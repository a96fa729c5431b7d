import { z } from "zod";
import { ExportRequest } from "../files/export.ts";
import { Job, UploadRequest } from "../job.ts";
import type { Operation } from "./operation.ts";

export const FILE_OPERATIONS = {
  importFile: {
    method: "post",
    path: "/imports",
    summary:
      "Start importing the body: a file, or a form with the file and its companions. Follow the job for the result.",
    access: "owner",
    query: UploadRequest,
    upload: true,
    status: 202,
    reply: Job,
  },
  exportStore: {
    method: "get",
    path: "/export",
    summary: "Download records with their labels, or an archive.",
    access: "viewer",
    query: ExportRequest,
    reply: z.string(),
    replyType: "application/octet-stream",
  },
} as const satisfies Record<string, Operation>;
