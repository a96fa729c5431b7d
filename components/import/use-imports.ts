import { useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { importToEnd } from "#lib/client/import-file.ts";
import type { Workbench } from "#lib/client/source.ts";
import { type FileGroup, groupCompanions } from "#lib/schema/companions.ts";
import { toFailure } from "#lib/schema/errors.ts";
import type { ImportResult } from "#lib/schema/job.ts";
import type { Progress } from "#lib/schema/progress.ts";

export type ImportState =
  | { stage: "waiting" }
  | { stage: "working"; progress: Progress | null }
  | { stage: "done"; result: ImportResult }
  | { stage: "failed"; message: string }
  | { stage: "cancelled" };

export interface FileImport extends FileGroup<File> {
  id: number;
  state: ImportState;
  controller: AbortController;
}

export interface Imports {
  files: FileImport[];
  add(workbench: Workbench, files: File[]): void;
  cancel(entry: FileImport): void;
  clearFinished(): void;
}

export function isPending({ state }: FileImport): boolean {
  return state.stage === "waiting" || state.stage === "working";
}

/** Imports files one after another, in the order given. */
export function useImports(): Imports {
  const queryClient = useQueryClient();
  const [files, setFiles] = useState<FileImport[]>([]);
  const queue = useRef(Promise.resolve());
  const nextId = useRef(0);

  function report(id: number, state: ImportState): void {
    setFiles((entries) => entries.map((entry) => (entry.id === id ? { ...entry, state } : entry)));
  }

  async function work(workbench: Workbench, entry: FileImport): Promise<void> {
    const { id, controller } = entry;
    if (controller.signal.aborted) return;
    const onProgress = (progress: Progress | null) => report(id, { stage: "working", progress });
    onProgress(null);
    try {
      const result = await importToEnd(workbench, entry, controller.signal, onProgress);
      report(id, { stage: "done", result });
      void queryClient.invalidateQueries();
    } catch (error) {
      const { code, message } = toFailure(error);
      report(id, code === "cancelled" ? { stage: "cancelled" } : { stage: "failed", message });
    }
  }

  function add(workbench: Workbench, chosen: File[]): void {
    for (const group of groupCompanions(chosen, ({ name }) => name)) {
      const entry: FileImport = {
        id: nextId.current++,
        ...group,
        state: { stage: "waiting" },
        controller: new AbortController(),
      };
      setFiles((entries) => [...entries, entry]);
      queue.current = queue.current.then(() => work(workbench, entry));
    }
  }

  function cancel({ id, state, controller }: FileImport): void {
    controller.abort();
    if (state.stage === "waiting") report(id, { stage: "cancelled" });
  }

  const clearFinished = () => setFiles((entries) => entries.filter(isPending));
  return { files, add, cancel, clearFinished };
}
