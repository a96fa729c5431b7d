import { type UseQueryResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Workbench } from "#lib/client/source.ts";
import type { Published } from "#lib/schema/files/published.ts";
import { isActive, type Job } from "#lib/schema/job.ts";

const QUERY_KEY = ["published"];
const POLL_MS = 400;

export function isFetching({ job }: Published): boolean {
  return job !== null && isActive(job);
}

/** The server holds the jobs, so one that is under way is found again after a reload. */
export function usePublished(
  workbench: Workbench,
  onEnded: (entry: Published) => void,
): UseQueryResult<Published[]> {
  const query = useQuery({
    queryKey: QUERY_KEY,
    queryFn: () => workbench.listPublished(),
    refetchInterval: ({ state }) => (state.data?.some(isFetching) ? POLL_MS : false),
  });
  const underWay = useRef(new Set<string>());
  const reportEnd = useEffectEvent(onEnded);

  useEffect(() => {
    for (const entry of query.data ?? []) {
      if (isFetching(entry)) underWay.current.add(entry.id);
      else if (underWay.current.delete(entry.id)) reportEnd(entry);
    }
  }, [query.data]);

  return query;
}

/** Puts a job that was just started into the list, so that even a very quick one is seen to end. */
export function useShowJob(): (id: string, job: Job) => Promise<void> {
  const queryClient = useQueryClient();
  return async (id, job) => {
    await queryClient.cancelQueries({ queryKey: QUERY_KEY });
    queryClient.setQueryData<Published[]>(QUERY_KEY, (entries) =>
      entries?.map((entry) => (entry.id === id ? { ...entry, job } : entry)),
    );
  };
}
