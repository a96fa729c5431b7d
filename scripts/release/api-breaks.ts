import { type Comparing, type Schema, schemaBreaks } from "./schema-breaks.ts";

type Content = Record<string, { schema: Schema }>;

interface Route {
  operationId: string;
  "x-access": string;
  parameters?: { name: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

export interface ApiDocument {
  paths: Record<string, Record<string, Route>>;
  components: { schemas: Record<string, Schema> };
}

/** Seen as one object, a route's parts can be compared as any fields are. */
function objectOf(fields: [name: string, schema: Schema][], required: string[] = []): Schema {
  return { type: "object", properties: Object.fromEntries(fields), required };
}

function byMediaType(content: Content = {}): Schema {
  return objectOf(Object.entries(content).map(([type, { schema }]) => [type, schema]));
}

function requestOf({ parameters = [], requestBody }: Route): Schema {
  const fields = parameters.map(({ name, schema }): [string, Schema] => [name, schema]);
  const required = parameters.filter(({ required }) => required).map(({ name }) => name);
  if (!requestBody) return objectOf(fields, required);
  return objectOf([...fields, ["body", byMediaType(requestBody.content)]], [...required, "body"]);
}

function replyOf({ responses }: Route): Schema {
  return objectOf(
    Object.entries(responses).map(([status, { content }]) => [status, byMediaType(content)]),
  );
}

/** The ways in which a program written for one OpenAPI document would fail on another. */
export function* apiBreaks(released: ApiDocument, current: ApiDocument): Generator<string> {
  const how = (direction: Comparing["direction"]): Comparing => ({
    direction,
    released: released.components.schemas,
    current: current.components.schemas,
  });
  for (const [path, routes] of Object.entries(released.paths)) {
    for (const [method, was] of Object.entries(routes)) {
      const name = `${method.toUpperCase()} ${path}`;
      const now = current.paths[path]?.[method];
      if (!now) {
        yield `${name} is gone`;
        continue;
      }
      // Generated clients name their functions by it.
      if (now.operationId !== was.operationId) yield `${name} has another operationId`;
      if (now["x-access"] !== was["x-access"]) yield `${name} is open to other roles`;
      yield* schemaBreaks(`${name}: request`, requestOf(was), requestOf(now), how("request"));
      yield* schemaBreaks(`${name}: reply`, replyOf(was), replyOf(now), how("reply"));
    }
  }
}
