import { type Failure, TomscopeError } from "#lib/schema/errors.ts";
import type { FileSample, ReadingChange, Upload } from "#lib/schema/files/upload.ts";
import type { Transport } from "../transport.ts";

interface Sending {
  /** An upload that the files join. */
  to?: string;
  signal: AbortSignal;
  /** Told the part that has been sent, from 0 to 1. */
  onSent(part: number): void;
}

export interface UploadCalls {
  /** A file's name may hold its folders. Only a browser can make this call. */
  uploadFiles(files: File[], sending: Sending): Promise<Upload>;
  getUpload(id: string): Promise<Upload>;
  getUploadSample(id: string, fileId: string): Promise<FileSample>;
  setUploadOptions(id: string, change: ReadingChange): Promise<Upload>;
  importUpload(id: string, fileIds: string[]): Promise<Upload>;
  discardUpload(id: string): Promise<void>;
}

const NOT_SENT =
  "The files could not be sent. Check that they have not changed or moved, and that tomscope is still running.";

/** By `XMLHttpRequest`, since `fetch` does not tell how much it has sent. */
function sendForm(url: string, files: File[], { signal, onSent }: Sending): Promise<Upload> {
  const form = new FormData();
  for (const file of files) form.append("file", file);
  const request = new XMLHttpRequest();
  request.open("POST", url);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onSent(total > 0 ? loaded / total : 0);
  signal.addEventListener("abort", () => request.abort());

  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      const failure: Failure | undefined = request.response?.error;
      if (request.status === 202) resolve(request.response);
      else if (signal.aborted) reject(new TomscopeError("cancelled", "Stopped."));
      else reject(new TomscopeError(failure?.code ?? "unreachable", failure?.message ?? NOT_SENT));
    };
    request.send(form);
  });
}

export function uploadCalls({ base, request, perform, jsonBody }: Transport): UploadCalls {
  const pathOf = (id: string): string => `/uploads/${encodeURIComponent(id)}`;
  return {
    uploadFiles: (files, sending) =>
      sendForm(`${base}/uploads?${new URLSearchParams({ to: sending.to ?? "" })}`, files, sending),
    getUpload: (id) => request(pathOf(id)),
    getUploadSample: (id, file) => request(`${pathOf(id)}/sample?${new URLSearchParams({ file })}`),
    setUploadOptions: (id, change) => request(`${pathOf(id)}/options`, jsonBody("PUT", change)),
    importUpload: (id, files) => request(`${pathOf(id)}/import`, jsonBody("POST", { files })),
    discardUpload: (id) => perform(pathOf(id), { method: "DELETE" }),
  };
}
