import { z } from "zod";
import { filterFromParams, type TraceFilter } from "#lib/query/traces/filter.ts";
import type { Viewer } from "#lib/schema/access/viewer.ts";
import { parseRequest } from "#lib/schema/errors.ts";
import type { Operation } from "#lib/schema/operations/operation.ts";
import { currentStore, type Store } from "#lib/server/store/store.ts";
import { requireAdmitted, viewerOf } from "./access.ts";
import { errorReply } from "./error-reply.ts";
import { jsonBody } from "./request-body.ts";

interface Input<Op extends Operation> {
  store: Store;
  viewer: Viewer;
  /** The `{id}` of the path. */
  id: string;
  query: z.output<Op["query"]>;
  body: z.output<Op["body"]>;
  filter: TraceFilter;
  request: Request;
}

type Service<Op extends Operation> = (
  input: Input<Op>,
) => Promise<z.output<Op["reply"]> | Response>;

type Handler = (request: Request, context: { params: Promise<object> }) => Promise<Response>;

function takesSeveral(field: z.core.$ZodType): boolean {
  if (field instanceof z.ZodOptional || field instanceof z.ZodDefault) {
    return takesSeveral(field.unwrap());
  }
  return field instanceof z.ZodArray;
}

/** An empty value, as in `?run=&limit=`, counts as not given. */
function readQuery(schema: z.ZodObject, params: URLSearchParams): unknown {
  const given = Object.entries(schema.shape).flatMap(([name, field]) => {
    const values = params.getAll(name).filter((value) => value !== "");
    if (values.length === 0) return [];
    return [[name, takesSeveral(field) ? values : values[0]]];
  });
  return parseRequest(schema, Object.fromEntries(given));
}

/** Makes a route's handler: access, then the schemas, then the service, then the reply. */
export function handle<Op extends Operation>(operation: Op, service: Service<Op>): Handler {
  return async (request, context) => {
    try {
      const viewer = viewerOf(request);
      requireAdmitted(viewer, operation.access);
      const { searchParams } = new URL(request.url);
      const params: { id?: string } | undefined = await context.params;
      const reply = await service({
        store: currentStore(),
        viewer,
        id: params?.id ?? "",
        query: operation.query && readQuery(operation.query, searchParams),
        body: operation.body && parseRequest(operation.body, await jsonBody(request, viewer)),
        filter: filterFromParams(searchParams),
        request,
      } as Input<Op>);
      if (reply instanceof Response) return reply;
      const { status } = operation;
      return status === 204 ? new Response(null, { status }) : Response.json(reply, { status });
    } catch (error) {
      return errorReply(error);
    }
  };
}
