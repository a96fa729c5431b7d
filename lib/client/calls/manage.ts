import type { Change, Changeable, Deletable, Deletion } from "#lib/schema/manage.ts";

export interface ManageCalls {
  change(kind: Changeable, id: string, change: Change): Promise<void>;
  previewDeletion(kind: Deletable, id: string): Promise<Deletion>;
  /** Fails with `conflict` unless exactly `labels` labels would go. */
  delete(kind: Deletable, id: string, labels: number): Promise<void>;
}

export function manageCalls(
  send: (path: string, init?: RequestInit) => Promise<Response>,
  jsonBody: (method: string, body: unknown) => RequestInit,
): ManageCalls {
  const pathOf = (kind: Deletable, id: string): string =>
    kind === "demo" ? "/demo" : `/${kind}/${encodeURIComponent(id)}`;
  return {
    change: async (kind, id, change) => {
      await send(pathOf(kind, id), jsonBody("PATCH", change));
    },
    previewDeletion: async (kind, id) => (await send(`${pathOf(kind, id)}/deletion`)).json(),
    delete: async (kind, id, labels) => {
      await send(`${pathOf(kind, id)}?labels=${labels}`, { method: "DELETE" });
    },
  };
}
