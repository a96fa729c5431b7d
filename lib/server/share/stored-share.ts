// A copy that the server has made is a folder: the site, and beside it what is known of it.

import { existsSync } from "node:fs";
import { readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Job } from "#lib/schema/job.ts";
import type { Share, ShareRequest } from "#lib/schema/share/share.ts";
import { currentDoor } from "#lib/server/access/door.ts";
import { signedId } from "#lib/server/access/secrets.ts";
import { recheckOutdated } from "#lib/server/checking/recheck.ts";
import { withDraftFolder } from "#lib/server/draft-folder.ts";
import { linkOrigin } from "#lib/server/http/exposure.ts";
import { queueJob, type WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { SHORT_ID } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { planShare } from "./plan-share.ts";
import { writeSite } from "./write-site.ts";

export const LINK_PREFIX = "/shared/";
const ABOUT_FILE = "about.json";
const LINK_FILE = "has-link";
/** A copy without a link is only there to be downloaded. */
const UNLINKED_KEPT_MS = 24 * 60 * 60 * 1000;

function sharesFolder(store: Store): string {
  return path.join(store.directory, "shares");
}

function folderOf(store: Store, id: string): string {
  const folder = path.join(sharesFolder(store), id);
  if (SHORT_ID.test(id) && existsSync(folder)) return folder;
  throw new TomscopeError("not-found", "There is no such copy. Make it again with Share.");
}

export function siteOf(store: Store, id: string): string {
  return path.join(folderOf(store, id), "site");
}

export function hasLink(store: Store, id: string): boolean {
  return existsSync(path.join(sharesFolder(store), id, LINK_FILE));
}

async function storedIds(store: Store): Promise<string[]> {
  const names = existsSync(sharesFolder(store)) ? await readdir(sharesFolder(store)) : [];
  return names.filter((name) => SHORT_ID.test(name));
}

async function removeStaleCopies(store: Store): Promise<void> {
  for (const id of await storedIds(store)) {
    const age = Date.now() - (await stat(folderOf(store, id))).mtimeMs;
    if (age > UNLINKED_KEPT_MS && !hasLink(store, id)) await deleteShare(store, id);
  }
}

export async function startShare(store: Store, request: ShareRequest): Promise<Job> {
  const { title } = (await planShare(store.read, request)).preview;
  return store.write((tx) => queueJob(tx, { kind: "share", title, request }));
}

export async function performShareJob(
  store: Store,
  { id, requestJson }: StoredJob,
  hooks: WorkHooks,
): Promise<undefined> {
  await removeStaleCopies(store);
  await recheckOutdated(store, hooks);
  const request: ShareRequest = JSON.parse(requestJson);
  const plan = await planShare(store.read, request);
  const target = path.join(sharesFolder(store), id);
  await withDraftFolder(target, async (draft) => {
    const work = { plan, request, folder: path.join(draft, "site") };
    const { traces, hasSingleFile } = await writeSite(store.read, work, hooks);
    const about: Omit<Share, "link"> = {
      id,
      title: plan.preview.title,
      traces,
      tours: Object.fromEntries(
        plan.tours.map(({ id, stops }) => [id, stops.map(({ view }) => view)]),
      ),
      hasSingleFile,
      createdAt: new Date().toISOString(),
    };
    await writeFile(path.join(draft, ABOUT_FILE), JSON.stringify(about));
    await rm(target, { recursive: true, force: true });
    await rename(draft, target);
  });
}

export async function getShare(store: Store, id: string, request: Request): Promise<Share> {
  const about = JSON.parse(await readFile(path.join(folderOf(store, id), ABOUT_FILE), "utf8"));
  const { exposure, secret } = currentDoor();
  const origin = linkOrigin(exposure, request.headers.get("host") ?? "");
  const link = `${origin}${LINK_PREFIX}${signedId(secret, "share", id)}/`;
  return { ...about, link: hasLink(store, id) ? link : null };
}

export async function listLinkedShares(store: Store, request: Request): Promise<Share[]> {
  const linked = (await storedIds(store)).filter((id) => hasLink(store, id));
  const shares = await Promise.all(linked.map((id) => getShare(store, id, request)));
  return shares.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

export async function linkShare(store: Store, id: string, request: Request): Promise<Share> {
  await writeFile(path.join(folderOf(store, id), LINK_FILE), "");
  return getShare(store, id, request);
}

export async function deleteShare(store: Store, id: string): Promise<undefined> {
  const folder = folderOf(store, id);
  // First, since a large site takes a while to remove.
  await rm(path.join(folder, LINK_FILE), { force: true });
  await rm(folder, { recursive: true, force: true });
}
