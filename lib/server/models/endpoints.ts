import { TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint } from "#lib/schema/model.ts";
import type { Db, Store } from "#lib/server/store/store.ts";

/** `null` where none is named: the model is then an ONNX one. */
export async function findEndpoint(db: Db, name: string | undefined): Promise<Endpoint | null> {
  if (name === undefined) return null;
  const endpoints = await db.endpoint.findMany({ orderBy: { name: "asc" } });
  const endpoint = endpoints.find((candidate) => candidate.name === name);
  if (endpoint) return endpoint;
  const saved = endpoints.map((candidate) => candidate.name).join(", ") || "none";
  throw new TomscopeError(
    "not-found",
    `There is no endpoint "${name}". Saved endpoints: ${saved}.`,
  );
}

export function saveEndpoint(store: Store, endpoint: Endpoint): Promise<Endpoint> {
  return store.write((tx) =>
    tx.endpoint.upsert({ where: { name: endpoint.name }, create: endpoint, update: endpoint }),
  );
}

export async function deleteEndpoint(store: Store, name: string): Promise<undefined> {
  await store.write((tx) => tx.endpoint.deleteMany({ where: { name } }));
}
