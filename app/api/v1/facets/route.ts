import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { countFacets } from "#lib/server/traces/count-facets.ts";

export const GET = handle(OPERATIONS.getFacets, ({ store, filter }) => countFacets(store, filter));
