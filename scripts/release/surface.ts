import { createProgram } from "#lib/cli/program.ts";
import { PAGES } from "#lib/schema/access/pages.ts";
import { openApiDocument } from "#lib/server/http/openapi.ts";
import type { ApiDocument } from "./api-breaks.ts";
import { type Help, helpOf } from "./command-breaks.ts";

/** What programs may rely on, by the name of the file that a release keeps it in. */
export interface Surface {
  "openapi.json": ApiDocument;
  "help.json": Help;
  "pages.json": string[];
}

export function currentSurface(): Surface {
  return {
    "openapi.json": openApiDocument() as ApiDocument,
    "help.json": helpOf(createProgram()),
    "pages.json": Object.keys(PAGES),
  };
}
