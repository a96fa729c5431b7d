import { z } from "zod";
import { Endpoint, ModelCatalogue } from "../model.ts";
import { AskEvent, AskRequest } from "../models/ask.ts";
import type { Operation } from "./operation.ts";

export const MODEL_OPERATIONS = {
  ask: {
    method: "post",
    path: "/ask",
    summary: "Ask a model one question: server-sent tokens, then the checked record.",
    access: "owner",
    body: AskRequest,
    reply: AskEvent,
    replyType: "text/event-stream",
  },
  getModels: {
    method: "get",
    path: "/models",
    summary: "Suggested models and saved endpoints.",
    access: "owner",
    reply: ModelCatalogue,
  },
  saveEndpoint: {
    method: "post",
    path: "/endpoints",
    summary: "Save an OpenAI-compatible endpoint, replacing one of the same name.",
    access: "owner",
    body: Endpoint,
    reply: Endpoint,
  },
  deleteEndpoint: {
    method: "delete",
    path: "/endpoints/{id}",
    summary: "Forget the endpoint of this name.",
    access: "owner",
    status: 204,
    reply: z.undefined(),
  },
} as const satisfies Record<string, Operation>;
