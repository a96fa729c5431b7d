import { z } from "zod";
import { Chunk, ChunkResult } from "../models/chunk.ts";
import type { Operation } from "./operation.ts";

export const WORKER_OPERATIONS = {
  getWorkerQueue: {
    method: "get",
    path: "/worker-queue",
    summary: "The name of this store's queue in Redis.",
    access: "worker",
    reply: z.object({ name: z.string() }),
  },
  getChunk: {
    method: "get",
    path: "/chunks/{id}",
    summary: "A chunk's model and requests. 404 once it is answered, or no longer wanted.",
    access: "worker",
    reply: Chunk,
  },
  reportChunk: {
    method: "put",
    path: "/chunks/{id}",
    summary: "Store a chunk's replies. The first report stands.",
    access: "worker",
    body: ChunkResult,
    status: 204,
    reply: z.undefined(),
  },
} as const satisfies Record<string, Operation>;
