import { OpenApiGeneratorV31, type RouteConfig } from "@asteasolutions/zod-to-openapi";
import { z } from "zod";
import { ErrorReply } from "#lib/schema/errors.ts";
import type { Operation } from "#lib/schema/operations/operation.ts";
import { OPERATIONS } from "#lib/schema/operations.ts";

const JSON_TYPE = "application/json";

const OPEN_TO: Record<Operation["access"], string> = {
  anyone: "Needs no sign-in.",
  annotator: "For annotators and the owner.",
  viewer: "For viewers and the owner.",
  worker: "For workers and the owner.",
  owner: "For the server's owner only.",
};

const BEARER_TOKEN = {
  type: "component",
  componentType: "securitySchemes",
  name: "token",
  component: { type: "http", scheme: "bearer", description: "Not needed on plain loopback." },
} as const;

function bodyOf({ body, upload }: Operation): NonNullable<RouteConfig["request"]>["body"] {
  if (upload) {
    const form = { schema: z.object({ file: z.array(z.string().meta({ format: "binary" })) }) };
    const content = { "application/octet-stream": { schema: {} }, "multipart/form-data": form };
    return { required: true, content };
  }
  return body && { required: true, content: { [JSON_TYPE]: { schema: body } } };
}

function toRoute(operationId: string, operation: Operation): RouteConfig {
  const { method, path, summary, access, query, status, reply, replyType } = operation;
  const content = status === 204 ? undefined : { [replyType ?? JSON_TYPE]: { schema: reply } };
  return {
    operationId,
    method,
    path,
    summary,
    description: OPEN_TO[access],
    "x-access": access,
    security: access === "anyone" ? [] : [{ token: [] }],
    request: {
      params: path.includes("{id}") ? z.object({ id: z.string() }) : undefined,
      query,
      body: bodyOf(operation),
    },
    responses: {
      [status ?? 200]: { description: "Success.", content },
      default: { description: "An error.", content: { [JSON_TYPE]: { schema: ErrorReply } } },
    },
  };
}

export function openApiDocument(): unknown {
  const routes = Object.entries(OPERATIONS).map(([id, operation]) => ({
    type: "route" as const,
    route: toRoute(id, operation),
  }));
  return new OpenApiGeneratorV31([BEARER_TOKEN, ...routes]).generateDocument({
    openapi: "3.1.0",
    info: { title: "tomscope", version: "1" },
    servers: [{ url: "/api/v1" }],
  });
}
