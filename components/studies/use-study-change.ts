import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import type { Workbench } from "#lib/client/source.ts";
import type { StudyChange, StudyDetail } from "#lib/schema/study/study.ts";

export interface OwnStudyProps {
  study: StudyDetail;
  workbench: Workbench;
}

export function useStudyChange({
  study,
  workbench,
}: OwnStudyProps): UseMutationResult<StudyDetail, Error, StudyChange> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (change) => workbench.changeStudy(study.id, change),
    onSuccess: () => client.invalidateQueries({ queryKey: ["studies"] }),
  });
}
