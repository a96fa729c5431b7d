import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSource } from "#components/providers/source.tsx";
import type { Figures, Workbench } from "#lib/client/source.ts";

/** Training needs the processor, and a step takes seconds. */
const POLL_MS = 3000;

/** Keeps asking, since a command in a terminal can start work at any time. */
export function useLiveQuery<Data>(
  queryKey: unknown[],
  ask: (workbench: Workbench) => Promise<Data>,
): UseQueryResult<Data> {
  const { workbench } = useSource();
  return useQuery({
    queryKey,
    queryFn: workbench ? () => ask(workbench) : skipToken,
    refetchInterval: POLL_MS,
  });
}

/** Keeps asking a server while `isLive` holds. */
export function useFollowedFigures<Data>(
  queryKey: unknown[],
  ask: (figures: Figures) => Promise<Data>,
  isLive: (data: Data) => boolean,
): UseQueryResult<Data> {
  const { figures, workbench } = useSource();
  return useQuery({
    queryKey,
    queryFn: () => ask(figures),
    refetchInterval: ({ state }) =>
      workbench && state.data !== undefined && isLive(state.data) ? POLL_MS : false,
  });
}

/** Keeps showing the last reply while the next is on its way, so that the page does not jump. */
export function useSteadyQuery<Data>(
  queryKey: unknown[],
  ask: (figures: Figures) => Promise<Data>,
): UseQueryResult<Data> {
  const { figures } = useSource();
  return useQuery({
    queryKey,
    queryFn: () => ask(figures),
    placeholderData: (previous) => previous,
  });
}
