import { OPERATIONS } from "#lib/schema/operations.ts";
import { getDataset } from "#lib/server/datasets/datasets.ts";
import { handle } from "#lib/server/http/handle.ts";

export const GET = handle(OPERATIONS.getDataset, ({ store, id }) => getDataset(store.read, id));
