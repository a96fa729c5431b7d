import { openAsBlob } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { ZipWriter } from "@zip.js/zip.js";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Share, ShareDownload } from "#lib/schema/share/share.ts";
import { SINGLE_FILE } from "#lib/schema/share/site.ts";
import { dispositionOf } from "#lib/server/http/download.ts";

function zipped(folder: string): ReadableStream {
  const { readable, writable } = new TransformStream();
  const zip = new ZipWriter(writable, { useWebWorkers: false });

  async function addAll(): Promise<void> {
    for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
      if (!entry.isFile()) continue;
      const file = path.join(entry.parentPath, entry.name);
      const name = path.relative(folder, file).replaceAll(path.sep, "/");
      await zip.add(name, (await openAsBlob(file)).stream());
    }
    await zip.close();
  }

  // A download that broke off must not look whole.
  addAll()
    .catch((error: unknown) => writable.abort(error))
    .catch(() => {});
  return readable;
}

export async function downloadShare(
  { title, hasSingleFile }: Share,
  folder: string,
  { format }: ShareDownload,
): Promise<Response> {
  if (format === "html" && !hasSingleFile) {
    throw new TomscopeError("too-large", "This copy is too large for one file. Take the site.");
  }
  const body = format === "zip" ? zipped(folder) : await openAsBlob(path.join(folder, SINGLE_FILE));
  const headers = {
    "content-type": "application/octet-stream",
    "content-disposition": dispositionOf(title, `tomscope.${format}`),
  };
  return new Response(body, { headers });
}
