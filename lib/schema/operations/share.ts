import { z } from "zod";
import { Job } from "../job.ts";
import { BrowserModel, BrowserModelRequest, ModelFileRequest } from "../models/browser-model.ts";
import { Share, ShareDownload, SharePreview, ShareRequest } from "../share/share.ts";
import { Tour, TourContent } from "../share/tour.ts";
import type { Operation } from "./operation.ts";

const READ = { method: "get", access: "owner" } as const;
const SEND = { method: "post", access: "owner" } as const;
const DELETE = { method: "delete", access: "owner", status: 204, reply: z.undefined() } as const;
const BYTES = { reply: z.string(), replyType: "application/octet-stream" } as const;

export const SHARE_OPERATIONS = {
  listTours: {
    ...READ,
    access: "viewer",
    path: "/tours",
    summary: "Tours, oldest first.",
    reply: z.object({ items: z.array(Tour) }),
  },
  createTour: { ...SEND, path: "/tours", summary: "Save a tour.", body: TourContent, reply: Tour },
  updateTour: {
    ...SEND,
    method: "put",
    path: "/tours/{id}",
    summary: "Replace a tour's title and stops.",
    body: TourContent,
    reply: Tour,
  },
  deleteTour: { ...DELETE, path: "/tours/{id}", summary: "Delete a tour. Its traces stay." },
  previewShare: {
    ...SEND,
    path: "/shares/preview",
    summary: "What a copy would hold, and on which terms. Makes nothing.",
    body: ShareRequest,
    reply: SharePreview,
  },
  startShare: {
    ...SEND,
    path: "/shares",
    summary: "Start making a read-only copy. It will have the job's id.",
    body: ShareRequest,
    status: 202,
    reply: Job,
  },
  listShares: {
    ...READ,
    path: "/shares",
    summary: "The copies that have a link, oldest first.",
    reply: z.object({ items: z.array(Share) }),
  },
  getShare: { ...READ, path: "/shares/{id}", summary: "A finished copy.", reply: Share },
  downloadShare: {
    ...READ,
    ...BYTES,
    path: "/shares/{id}/download",
    summary: "A copy as a zipped site, or as a single HTML file.",
    query: ShareDownload,
  },
  linkShare: {
    ...SEND,
    path: "/shares/{id}/link",
    summary: "Give a copy a link that needs no sign-in.",
    reply: Share,
  },
  deleteShare: { ...DELETE, path: "/shares/{id}", summary: "Delete a copy, and end its link." },
  describeBrowserModel: {
    ...READ,
    path: "/browser-model",
    summary: "The files that a browser needs to run a model, with their sizes.",
    query: BrowserModelRequest,
    reply: BrowserModel,
  },
  getModelFile: {
    ...READ,
    ...BYTES,
    path: "/browser-model/file",
    summary: "One of those files.",
    query: ModelFileRequest,
  },
} as const satisfies Record<string, Operation>;
