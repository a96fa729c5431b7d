import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { sumBy } from "#lib/lists/sums.ts";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import type { Precision } from "#lib/schema/model.ts";
import { fetchListing, Listing } from "./hub-client.ts";
import { download } from "./hub-download.ts";
import { type LocatedModel, type LocateOptions, selectFiles } from "./model-files.ts";

const PROGRESS_STEP_BYTES = 2 ** 20;

export interface ListedModel extends LocatedModel {
  revision: string;
  listing: Listing;
}

/** Says where a commit's files belong in the cache, `models/OWNER--NAME/COMMIT`, and fetches none. */
export async function listOnHub(
  model: string,
  wanted: Precision | undefined,
  options: LocateOptions,
): Promise<ListedModel> {
  const repository = path.resolve(options.cacheDirectory, "models", model.replace("/", "--"));
  const listing = await resolveListing(model, repository, options);
  const names = listing.siblings.map((file) => file.rfilename);
  const folder = path.join(repository, listing.sha);
  return {
    folder,
    name: model,
    revision: listing.sha,
    listing,
    ...selectFiles(model, names, wanted),
  };
}

/** Downloads what the cache lacks of one commit. */
export async function locateOnHub(
  model: string,
  wanted: Precision | undefined,
  options: LocateOptions,
): Promise<LocatedModel> {
  const { listing, ...located } = await listOnHub(model, wanted, options);
  const { folder, files } = located;
  const missing = listing.siblings.filter(
    ({ rfilename }) => files.includes(rfilename) && !existsSync(path.join(folder, rfilename)),
  );
  await downloadAll(missing, located, options);
  // Last, so that a broken download of a newer commit leaves the older one usable offline.
  const repository = path.dirname(folder);
  await rememberListing(listingFile(repository, listing.sha), listing);
  if (!options.revision) await rememberListing(listingFile(repository, "main"), listing);
  return located;
}

/** A commit never changes, so a remembered one is not asked for. `main` is, where that is possible. */
async function resolveListing(
  model: string,
  repository: string,
  { revision, signal }: LocateOptions,
): Promise<Listing> {
  const file = listingFile(repository, revision ?? "main");
  const known = existsSync(file) ? Listing.parse(JSON.parse(await readFile(file, "utf8"))) : null;
  if (known && known.sha === revision) return known;
  try {
    return await fetchListing(model, revision ?? "main", signal);
  } catch (error) {
    throwIfCancelled(signal);
    // Not only offline: a firewall, a token that has expired and a withdrawn model all refuse.
    if (known) return known;
    throw error;
  }
}

function listingFile(repository: string, revision: string): string {
  return path.join(repository, "listings", `${encodeURIComponent(revision)}.json`);
}

async function rememberListing(file: string, listing: Listing): Promise<void> {
  const text = JSON.stringify(listing);
  if (existsSync(file) && (await readFile(file, "utf8")) === text) return;
  const partial = `${file}.${randomUUID()}.part`;
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(partial, text, { flush: true });
  await rename(partial, file);
}

async function downloadAll(
  files: Listing["siblings"],
  { folder, name: model, revision: commit }: { folder: string; name: string; revision: string },
  { signal, onProgress }: LocateOptions,
): Promise<void> {
  const sizesAreKnown = files.every((file) => file.size !== undefined);
  const total = sizesAreKnown ? sumBy(files, (file) => file.size ?? 0) : null;
  let done = 0;
  let reported = 0;
  for (const { rfilename: name, size } of files) {
    const report = (): void => {
      reported = done;
      const activity = `Downloading ${path.basename(name)}`;
      onProgress?.({ activity, done, total, unit: "bytes" });
    };
    const onBytes = (count: number): void => {
      done += count;
      if (done - reported >= PROGRESS_STEP_BYTES || done === total) report();
    };
    report();
    const destination = path.join(folder, name);
    await download({ model, commit, name, size, destination, signal, onBytes });
  }
}
