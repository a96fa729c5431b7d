import type { Chunk, ChunkResult } from "#lib/schema/models/chunk.ts";
import type { Transport } from "../transport.ts";

export interface WorkerCalls {
  getWorkerQueue(): Promise<{ name: string }>;
  getChunk(id: string): Promise<Chunk>;
  reportChunk(id: string, result: ChunkResult): Promise<void>;
}

export function workerCalls({ request, perform, jsonBody }: Transport): WorkerCalls {
  const chunk = (id: string): string => `/chunks/${encodeURIComponent(id)}`;
  return {
    getWorkerQueue: () => request("/worker-queue"),
    getChunk: (id) => request(chunk(id)),
    reportChunk: (id, result) => perform(chunk(id), jsonBody("PUT", result)),
  };
}
