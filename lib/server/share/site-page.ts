import { readFile } from "node:fs/promises";
import path from "node:path";
import {
  MANIFEST_PART,
  SINGLE_FILE,
  SITE_FOLDER,
  type SiteManifest,
} from "#lib/schema/share/site.ts";
import { appRoot } from "#lib/server/paths.ts";
import type { Site } from "./gather-site.ts";

/** Tells a page that may be replaced from one that is the user's own. */
export const GENERATOR_TAG = '<meta name="generator" content="tomscope">';
export const PREVIEW_IMAGE = `${SITE_FOLDER}/app/preview.png`;

/** A browser reads all of a single file before it shows any. */
export const MOST_SINGLE_FILE_BYTES = 40_000_000;

// Browsers load neither modules nor data beside a page that was opened from disk.
const TO_SINGLE_FILE = `<script>if (location.protocol === "file:") location.replace("${SINGLE_FILE}" + location.hash)</script>`;
const NEEDS_HOST = `<script>if (location.protocol === "file:") root.textContent = "This copy is too large to open from disk. Put its folder on any web server."</script>`;

export function viewerFolder(): string {
  return path.join(appRoot(), "dist", "viewer");
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function headOf({ title, description, url }: SiteManifest): string {
  const properties = {
    "og:type": "website",
    "og:site_name": "tomscope",
    "og:title": title,
    "og:description": description,
    "og:image": url ? new URL(PREVIEW_IMAGE, url).href : PREVIEW_IMAGE,
  };
  return [
    `<title>${escaped(title)}</title>`,
    GENERATOR_TAG,
    `<meta name="description" content="${escaped(description)}">`,
    '<meta name="twitter:card" content="summary_large_image">',
    ...Object.entries(properties).map(
      ([property, content]) => `<meta property="${property}" content="${escaped(content)}">`,
    ),
  ].join("\n");
}

function partElement(name: string, json: string): string {
  // No text of a story or an output can then close the element.
  const inert = json.replaceAll("<", "\\u003c");
  return `<script type="application/json" data-part="${escaped(name)}">${inert}</script>`;
}

async function pageFrom(frame: string, manifest: SiteManifest, body: string[]): Promise<string> {
  const page = await readFile(path.join(viewerFolder(), frame), "utf8");
  const [headStart, bodyEnd] = [page.indexOf("<title>"), page.lastIndexOf("</body>")];
  return [
    page.slice(0, headStart),
    headOf(manifest),
    page.slice(page.indexOf("</title>") + "</title>".length, bodyEnd),
    partElement(MANIFEST_PART, JSON.stringify(manifest)),
    ...body,
    page.slice(bodyEnd),
  ].join("\n");
}

export function indexPage(manifest: SiteManifest, hasSingleFile: boolean): Promise<string> {
  return pageFrom("site.html", manifest, [hasSingleFile ? TO_SINGLE_FILE : NEEDS_HOST]);
}

/** The viewer with all its data inside, and no model. `null` where that would be too large. */
export async function singleFile({ manifest, parts }: Site): Promise<string | null> {
  const elements: string[] = [];
  let size = 0;
  for (const [name, json] of parts()) {
    size += Buffer.byteLength(json);
    if (size > MOST_SINGLE_FILE_BYTES) return null;
    elements.push(partElement(name, json));
  }
  return pageFrom("single.html", { ...manifest, model: null }, elements);
}
