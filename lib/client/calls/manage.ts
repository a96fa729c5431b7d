import type { Change, Changeable, Deletable, Deletion } from "#lib/schema/manage.ts";
import type { Transport } from "../transport.ts";

export interface ManageCalls {
  change(kind: Changeable, id: string, change: Change): Promise<void>;
  previewDeletion(kind: Deletable, id: string): Promise<Deletion>;
  /** Fails with `conflict` unless exactly `labels` labels would go. */
  delete(kind: Deletable, id: string, labels: number): Promise<void>;
}

export function manageCalls({ request, perform, jsonBody }: Transport): ManageCalls {
  const pathOf = (kind: Deletable, id: string): string =>
    kind === "demo" ? "/demo" : `/${kind}/${encodeURIComponent(id)}`;
  return {
    change: (kind, id, change) => perform(pathOf(kind, id), jsonBody("PATCH", change)),
    previewDeletion: (kind, id) => request(`${pathOf(kind, id)}/deletion`),
    delete: (kind, id, labels) =>
      perform(`${pathOf(kind, id)}?labels=${labels}`, { method: "DELETE" }),
  };
}
