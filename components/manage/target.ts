import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import type { Workbench } from "#lib/client/source.ts";
import type { Change, Changeable, Deletable } from "#lib/schema/manage.ts";

export interface Target {
  workbench: Workbench;
  kind: Deletable;
  id: string;
  name: string;
}

export interface ChangeTarget extends Target {
  kind: Changeable;
}

export const NOUNS: Record<Deletable, string> = {
  runs: "run",
  datasets: "dataset",
  studies: "study",
  demo: "demo",
};

/** Names and lists are on every screen, so all data is read again. */
export function useChange({
  workbench,
  kind,
  id,
}: ChangeTarget): UseMutationResult<void, Error, Change> {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (change) => workbench.change(kind, id, change),
    onSuccess: () => queryClient.invalidateQueries(),
  });
}
