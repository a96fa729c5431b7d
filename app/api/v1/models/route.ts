import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getCatalogue } from "#lib/server/models/catalogue.ts";

export const GET = handle(OPERATIONS.getModels, ({ store }) => getCatalogue(store));
