import type { z } from "zod";
import type { Job } from "#lib/schema/job.ts";
import type { BrowserModel, BrowserModelRequest } from "#lib/schema/models/browser-model.ts";
import type { Share, ShareDownload, SharePreview, ShareRequest } from "#lib/schema/share/share.ts";
import type { Tour, TourContent } from "#lib/schema/share/tour.ts";
import type { Transport } from "../transport.ts";

export type ShareChoice = z.input<typeof ShareRequest>;

export interface ShareCalls {
  /** Without an id, it is a new tour. */
  saveTour(content: TourContent, id?: string): Promise<Tour>;
  deleteTour(id: string): Promise<void>;
  previewShare(choice: ShareChoice): Promise<SharePreview>;
  /** The copy will have the job's id. */
  startShare(choice: ShareChoice): Promise<Job>;
  getShare(id: string): Promise<Share>;
  listShares(): Promise<Share[]>;
  linkShare(id: string): Promise<Share>;
  deleteShare(id: string): Promise<void>;
  shareDownloadUrl(id: string, format: ShareDownload["format"]): string;
  describeBrowserModel(choice: BrowserModelRequest): Promise<BrowserModel>;
}

export function shareCalls({ base, request, perform, everyPage, jsonBody }: Transport): ShareCalls {
  const tourPath = (id: string): string => `/tours/${encodeURIComponent(id)}`;
  const sharePath = (id: string): string => `/shares/${encodeURIComponent(id)}`;
  return {
    saveTour: (content, id) =>
      request(id ? tourPath(id) : "/tours", jsonBody(id ? "PUT" : "POST", content)),
    deleteTour: (id) => perform(tourPath(id), { method: "DELETE" }),
    previewShare: (choice) => request("/shares/preview", jsonBody("POST", choice)),
    startShare: (choice) => request("/shares", jsonBody("POST", choice)),
    getShare: (id) => request(sharePath(id)),
    listShares: () => everyPage("/shares"),
    linkShare: (id) => request(`${sharePath(id)}/link`, { method: "POST" }),
    deleteShare: (id) => perform(sharePath(id), { method: "DELETE" }),
    shareDownloadUrl: (id, format) => `${base}${sharePath(id)}/download?format=${format}`,
    describeBrowserModel: ({ model, precision = "" }) =>
      request(`/browser-model?${new URLSearchParams({ model, precision })}`),
  };
}
