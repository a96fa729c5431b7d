import type { Published } from "#lib/schema/files/published.ts";
import type { Job } from "#lib/schema/job.ts";
import type { Transport } from "../transport.ts";

export interface PublishedCalls {
  listPublished(): Promise<Published[]>;
  fetchPublished(id: string): Promise<Job>;
}

export function publishedCalls({ request, everyPage }: Transport): PublishedCalls {
  return {
    listPublished: () => everyPage("/published"),
    fetchPublished: (id) => request(`/published/${encodeURIComponent(id)}`, { method: "POST" }),
  };
}
