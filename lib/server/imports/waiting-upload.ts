import { rm, stat } from "node:fs/promises";
import { TomscopeError } from "#lib/schema/errors.ts";
import { MAX_FILES, tooManyFiles } from "#lib/schema/files/given-files.ts";
import type { FileSample, ReadingChange, Upload, UploadedFile } from "#lib/schema/files/upload.ts";
import { isActive, type JobKind } from "#lib/schema/job.ts";
import { getJob, stopJob } from "#lib/server/jobs/job-control.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { saveParts } from "./multipart.ts";
import { WaitingFolder } from "./waiting-folder.ts";

const UNREAD = {
  status: "reading",
  partOf: null,
  preview: null,
  error: null,
  imported: null,
} as const;

/** An upload has one job, under its own id, which is queued anew for each piece of work. */
async function startJob(
  store: Store,
  folder: WaitingFolder,
  kind: Extract<JobKind, "preview" | "import">,
  files: UploadedFile[],
): Promise<Upload> {
  await folder.writeFiles(files);
  const { id } = folder;
  const title = plainText(files.length > 1 ? `${files.length} files` : (files[0]?.name ?? ""));
  const fresh = { kind, title, status: "queued", progressJson: null, errorJson: null };
  const create = { ...fresh, id, supervised: true, requestJson: JSON.stringify({ upload: id }) };
  const job = await store.write((tx) => tx.job.upsert({ where: { id }, create, update: fresh }));
  return { id, job: toJob(job), files };
}

export async function getUpload(store: Store, id: string): Promise<Upload> {
  // The job is read first: once it has ended, the files are as it left them.
  const job = await getJob(store, id);
  const files = await new WaitingFolder(store, id).readFiles();
  if (!isActive(job)) for (const file of files) if (file.status === "queued") file.status = "ready";
  return { id, job, files };
}

async function filesAtRest(store: Store, id: string): Promise<UploadedFile[]> {
  const { job, files } = await getUpload(store, id);
  if (!isActive(job)) return files;
  throw new TomscopeError("conflict", "These files are being read. Wait for their job to end.");
}

function pick(files: UploadedFile[], ids: string[]): UploadedFile[] {
  const byId = new Map(files.map((file) => [file.id, file]));
  return ids.map((id) => {
    const file = byId.get(id);
    if (file) return file;
    throw new TomscopeError("not-found", `This upload has no file "${id}".`);
  });
}

/** Has these files previewed and paired again, with those that were read as part of them. */
function forget(files: UploadedFile[], leaders: UploadedFile[]): void {
  const ids = new Set(leaders.map(({ id }) => id));
  for (const file of files) {
    if (ids.has(file.partOf ?? file.id)) Object.assign(file, UNREAD);
  }
}

async function saveForm(
  folder: WaitingFolder,
  body: AsyncIterable<Uint8Array>,
  contentType: string,
  room: number,
): Promise<UploadedFile[]> {
  const batch = randomId();
  const paths: string[] = [];
  const idOf = (position: number): string => `${batch}-${position}`;

  function pathOf(position: number): string {
    paths[position] = folder.pathOf(idOf(position));
    return paths[position];
  }

  try {
    const form = { pathOf, maxFiles: room, tooMany: tooManyFiles(), keepsFolders: true };
    const names = await saveParts(body, contentType, form);
    return await Promise.all(
      names.map(async (name, position) => {
        const { size: bytes } = await stat(pathOf(position));
        const known = { id: idOf(position), name, bytes };
        return { ...known, ...UNREAD, options: {}, remedies: [], columnsKey: null };
      }),
    );
  } catch (error) {
    await Promise.all(paths.map((one) => rm(one, { force: true })));
    throw error;
  }
}

/** Keeps a form's files for a preview, alone or with those of the upload `to`. */
export async function receiveFiles(
  store: Store,
  to: string | undefined,
  body: AsyncIterable<Uint8Array>,
  contentType: string,
): Promise<Upload> {
  const earlier = to === undefined ? [] : await filesAtRest(store, to);
  const folder =
    to === undefined ? await WaitingFolder.create(store) : new WaitingFolder(store, to);
  try {
    const added = await saveForm(folder, body, contentType, MAX_FILES - earlier.length);
    // A new file may be the companion of an earlier one, or a mended copy of one that was refused.
    const names = new Set(added.map(({ name }) => name));
    const kept = earlier.filter(({ name, status }) => status !== "failed" || !names.has(name));
    const waiting = earlier.filter(({ status }) => status !== "imported");
    forget(kept, waiting);
    return await startJob(store, folder, "preview", [...kept, ...added]);
  } catch (error) {
    if (to === undefined) await folder.remove();
    throw error;
  }
}

export async function getSample(store: Store, id: string, fileId: string): Promise<FileSample> {
  const folder = new WaitingFolder(store, id);
  pick(await folder.readFiles(), [fileId]);
  return folder.readSample(fileId);
}

export async function setOptions(store: Store, id: string, change: ReadingChange): Promise<Upload> {
  const files = await filesAtRest(store, id);
  const changed = pick(files, change.files);
  for (const file of changed) file.options = change.options;
  forget(files, changed);
  return startJob(store, new WaitingFolder(store, id), "preview", files);
}

export async function startImport(store: Store, id: string, fileIds: string[]): Promise<Upload> {
  const files = await filesAtRest(store, id);
  for (const file of pick(files, fileIds)) {
    if (file.status !== "ready") {
      const message = `${file.name} cannot be imported: its status is "${file.status}", not "ready".`;
      throw new TomscopeError("conflict", message);
    }
    file.status = "queued";
  }
  return startJob(store, new WaitingFolder(store, id), "import", files);
}

export async function discardUpload(store: Store, id: string): Promise<undefined> {
  const folder = new WaitingFolder(store, id);
  await folder.readFiles();
  await stopJob(store, id);
  await folder.remove();
}
