import type { ReadPart } from "#lib/client/static-source.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { SITE_FOLDER } from "#lib/schema/share/site.ts";

/** The JSON that is in the page itself: a site's manifest, or all of a single file's data. */
export function inlinePart(name: string): unknown {
  const element = document.querySelector(`script[data-part="${CSS.escape(name)}"]`);
  return JSON.parse(element?.textContent ?? "null");
}

async function fetchPart(name: string): Promise<unknown> {
  try {
    const response = await fetch(`${SITE_FOLDER}/data/${name}.json`, { cache: "no-cache" });
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await response.json();
  } catch (cause) {
    const message = "A file of this site did not arrive. Check your connection.";
    throw new TomscopeError("unreachable", message, { cause });
  }
}

const isSingleFile = document.querySelector('script[data-part="start"]') !== null;

export const readPart: ReadPart = isSingleFile ? async (name) => inlinePart(name) : fetchPart;
