import { type UseQueryResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { useSource } from "#components/providers/source.tsx";
import { isActive } from "#lib/schema/job.ts";
import type { Run } from "#lib/schema/run.ts";

const POLL_MS = 1000;

export function isUnderWay(run: Run): boolean {
  return run.job !== null && isActive(run.job);
}

/** Every run, kept fresh while any is under way. When one ends, all other data is read again. */
export function useRuns(): UseQueryResult<Run[]> {
  const source = useSource();
  const queryClient = useQueryClient();
  const query = useQuery({
    queryKey: ["runs"],
    queryFn: () => source.listRuns(),
    refetchInterval: ({ state }) => (state.data?.some(isUnderWay) ? POLL_MS : false),
  });

  const underWay = query.data?.filter(isUnderWay).length ?? 0;
  const before = useRef(underWay);
  useEffect(() => {
    if (underWay < before.current) void queryClient.invalidateQueries();
    before.current = underWay;
  }, [underWay, queryClient]);

  return query;
}
