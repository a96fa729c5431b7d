import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSource } from "#components/providers/source.tsx";
import { studyFiguresKey } from "#lib/client/trace-queries.ts";
import type { StudyResults } from "#lib/schema/study/study-results.ts";

export function useStudyResults(id: string): UseQueryResult<StudyResults> {
  const { figures } = useSource();
  return useQuery({
    queryKey: [...studyFiguresKey(id), "results"],
    queryFn: () => figures.getStudyResults(id),
    staleTime: 0,
  });
}
