import type { Job } from "#lib/schema/job.ts";
import type { Published } from "#lib/schema/published.ts";

export interface PublishedCalls {
  listPublished(): Promise<Published[]>;
  fetchPublished(id: string): Promise<Job>;
}

interface Transport {
  request<Reply>(path: string, init?: RequestInit): Promise<Reply>;
  everyPage<Entry>(path: string): Promise<Entry[]>;
}

export function publishedCalls({ request, everyPage }: Transport): PublishedCalls {
  return {
    listPublished: () => everyPage("/published"),
    fetchPublished: (id) => request(`/published/${encodeURIComponent(id)}`, { method: "POST" }),
  };
}
