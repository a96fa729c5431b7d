import { sumBy } from "#lib/lists/sums.ts";
import { type Failure, toFailure } from "#lib/schema/errors.ts";
import type { ReadingChange, Upload } from "#lib/schema/files/upload.ts";
import { isActive } from "#lib/schema/job.ts";
import type { Progress } from "#lib/schema/progress.ts";
import { pause } from "./pause.ts";
import type { Workbench } from "./source.ts";

const POLL_MS = 200;
const POLL_MS_PER_FILE = 0.5;
const RETRY_MS = 2000;

export interface UploadState {
  upload: Upload | null;
  /** Of files that are still only in this page. */
  sending: Progress | null;
  /** Something has been asked of the server and has not ended. */
  isBusy: boolean;
  error: Failure | null;
}

export const NO_UPLOAD: UploadState = { upload: null, sending: null, isBusy: false, error: null };

/** One upload, from its first file until it is discarded. Each request waits for the last one's job. */
export class UploadSession {
  #state = NO_UPLOAD;
  #queue = Promise.resolve();
  #sending = new AbortController();
  #isDiscarded = false;
  /** Choices come faster than previews, and only the last one for the same files matters. */
  readonly #latestChanges = new Map<string, ReadingChange>();

  constructor(
    private readonly workbench: Workbench,
    private onChange: (state: UploadState) => void,
  ) {}

  /** Takes up an upload that an earlier page left, unless it has gone since. */
  resume(id: string): void {
    this.#enqueue(() =>
      this.workbench.getUpload(id).catch((error: unknown) => {
        if (toFailure(error).code === "not-found") return null;
        throw error;
      }),
    );
  }

  add(found: Promise<File[]>): void {
    const { signal } = this.#sending;
    this.#update({
      sending: { activity: "Waiting to upload", done: 0, total: null, unit: "bytes" },
    });
    // Its failure is reported when its turn comes.
    found.catch(() => {});
    this.#enqueue(async (to) => {
      try {
        const files = await found;
        if (files.length === 0 || signal.aborted) return null;
        const total = sumBy(files, ({ size }) => size);
        const onSent = (part: number): void =>
          this.#update({
            sending: { activity: "Uploading", done: part * total, total, unit: "bytes" },
          });
        onSent(0);
        return await this.workbench.uploadFiles(files, { to, signal, onSent });
      } finally {
        this.#update({ sending: null });
      }
    });
  }

  cancelSending(): void {
    this.#sending.abort();
    this.#sending = new AbortController();
    this.#update({ sending: null });
  }

  setOptions(change: ReadingChange): void {
    const files = change.files.join();
    this.#latestChanges.set(files, change);
    this.#enqueue(async (id) => {
      const isOvertaken = this.#latestChanges.get(files) !== change;
      return id && !isOvertaken ? this.workbench.setUploadOptions(id, change) : null;
    });
  }

  import(fileIds: string[]): void {
    this.#enqueue(async (id) => (id ? this.workbench.importUpload(id, fileIds) : null));
  }

  stop(): void {
    const job = this.#state.upload?.job;
    if (job) this.workbench.stopJob(job.id).catch((error: unknown) => this.#fail(error));
  }

  discard(): void {
    this.#isDiscarded = true;
    this.#sending.abort();
    // After the queue, so that an upload which has just arrived goes too. The server removes any that is missed.
    this.#queue
      .then(() => this.#state.upload && this.workbench.discardUpload(this.#state.upload.id))
      .catch(() => {});
  }

  /** Nothing more is reported, and the job is not stopped. */
  discardOnceEnded(): void {
    this.onChange = () => {};
    void this.#queue.then(() => this.discard());
  }

  #update(change: Partial<UploadState>): void {
    this.#state = { ...this.#state, ...change };
    if (!this.#isDiscarded) this.onChange(this.#state);
  }

  #fail(error: unknown): void {
    const failure = toFailure(error);
    if (failure.code !== "cancelled") this.#update({ error: failure });
  }

  #enqueue(request: (id: string | undefined) => Promise<Upload | null>): void {
    this.#update({ isBusy: true, error: null });
    const turn = this.#queue
      .then(async () => {
        const upload = this.#isDiscarded ? null : await request(this.#state.upload?.id);
        if (upload) await this.#follow(upload);
      })
      .catch((error: unknown) => this.#fail(error))
      .then(() => {
        if (this.#queue === turn) this.#update({ isBusy: false });
      });
    this.#queue = turn;
  }

  async #follow(started: Upload): Promise<void> {
    let upload = started;
    this.#update({ upload });
    while (isActive(upload.job) && !this.#isDiscarded) {
      await pause(POLL_MS + upload.files.length * POLL_MS_PER_FILE);
      try {
        upload = await this.workbench.getUpload(upload.id);
        this.#update({ upload, error: null });
      } catch (error) {
        // A server that is started again takes the job up.
        if (toFailure(error).code !== "unreachable") throw error;
        this.#fail(error);
        await pause(RETRY_MS);
      }
    }
  }
}
