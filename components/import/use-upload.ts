import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Workbench } from "#lib/client/source.ts";
import { NO_UPLOAD, UploadSession, type UploadState } from "#lib/client/upload-session.ts";
import type { Upload } from "#lib/schema/files/upload.ts";
import { isActive } from "#lib/schema/job.ts";
import type { Selection } from "./dropped-files.ts";

/** In the tab's own storage, so that a reload finds the upload and other tabs leave it alone. */
const UPLOAD_KEY = "tomscope.upload";

export interface Uploading extends UploadState {
  leftOut: string[];
  add(selection: Promise<Selection>): void;
  session(): UploadSession;
  discard(): void;
  /** Forgets the upload, and leaves its job to end. */
  letFinish(): void;
}

export function isImporting(upload: Upload | null): boolean {
  return upload?.job.kind === "import" && isActive(upload.job);
}

/** With storage switched off, only a reload loses the upload. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(window.sessionStorage);
  } catch {
    return null;
  }
}

/** `onResumed` is called when an upload from before a reload is taken up. */
export function useUpload(workbench: Workbench, onResumed: () => void): Uploading {
  const queryClient = useQueryClient();
  const [state, setState] = useState(NO_UPLOAD);
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const current = useRef<UploadSession | null>(null);

  function session(): UploadSession {
    current.current ??= new UploadSession(workbench, setState);
    return current.current;
  }

  const resume = useEffectEvent(() => {
    const earlier = withStorage((storage) => storage.getItem(UPLOAD_KEY));
    if (!earlier || current.current) return;
    session().resume(earlier);
    onResumed();
  });
  useEffect(() => resume(), []);

  const id = state.upload?.id;
  useEffect(() => {
    if (id) withStorage((storage) => storage.setItem(UPLOAD_KEY, id));
  }, [id]);

  const imported = state.upload?.files.filter(({ status }) => status === "imported").length ?? 0;
  useEffect(() => {
    // A slow list is left to load, or a long import would start it again and again.
    if (imported > 0) void queryClient.invalidateQueries({}, { cancelRefetch: !state.isBusy });
  }, [imported, state.isBusy, queryClient]);

  function add(found: Promise<Selection>): void {
    const files = found.then((selection) => {
      setLeftOut((earlier) => [...new Set([...earlier, ...selection.leftOut])]);
      return selection.files;
    });
    session().add(files);
  }

  function forget(): void {
    current.current = null;
    withStorage((storage) => storage.removeItem(UPLOAD_KEY));
    setState(NO_UPLOAD);
    setLeftOut([]);
  }

  function discard(): void {
    current.current?.discard();
    forget();
  }

  function letFinish(): void {
    current.current?.discardOnceEnded();
    forget();
  }

  return { ...state, leftOut, add, session, discard, letFinish };
}
