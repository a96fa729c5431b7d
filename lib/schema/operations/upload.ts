import { z } from "zod";
import { FileChoice, FileSample, ReadingChange, Upload } from "../files/upload.ts";
import type { Operation } from "./operation.ts";

export const UPLOAD_OPERATIONS = {
  uploadFiles: {
    method: "post",
    path: "/uploads",
    summary: "Keep a form's files and start previewing them. Nothing is imported yet.",
    access: "owner",
    query: z.object({ to: z.string().optional().describe("An upload to add the files to.") }),
    upload: true,
    status: 202,
    reply: Upload,
  },
  getUpload: {
    method: "get",
    path: "/uploads/{id}",
    summary: "An upload's job, and each file's preview, error or result.",
    access: "owner",
    reply: Upload,
  },
  getUploadSample: {
    method: "get",
    path: "/uploads/{id}/sample",
    summary: "A previewed file's first records and its columns.",
    access: "owner",
    query: z.object({ file: z.string() }),
    reply: FileSample,
  },
  setUploadOptions: {
    method: "put",
    path: "/uploads/{id}/options",
    summary: "Change how some of its files are read, and preview them again.",
    access: "owner",
    body: ReadingChange,
    status: 202,
    reply: Upload,
  },
  importUpload: {
    method: "post",
    path: "/uploads/{id}/import",
    summary: "Start importing some of its files.",
    access: "owner",
    body: FileChoice,
    status: 202,
    reply: Upload,
  },
  discardUpload: {
    method: "delete",
    path: "/uploads/{id}",
    summary: "Stop its job and remove its files. What was imported stays.",
    access: "owner",
    status: 204,
    reply: z.undefined(),
  },
} as const satisfies Record<string, Operation>;
