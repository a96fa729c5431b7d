import type { z } from "zod";
import type { Audience } from "../access/viewer.ts";

/** One route under /api/v1. Its handler and its OpenAPI entry are both made from this. */
export interface Operation {
  method: "get" | "post" | "put" | "patch" | "delete";
  path: string;
  summary: string;
  access: Audience;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The body is a file's bytes. */
  upload?: true;
  status?: 202 | 204;
  reply: z.ZodType;
  /** Where the reply is not JSON. */
  replyType?: string;
}
