import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSource } from "#components/providers/source.tsx";
import type { Workbench } from "#lib/client/source.ts";

/** Training needs the processor, and a step takes seconds. */
const POLL_MS = 3000;

/** Keeps asking while `isLive` holds. A command in a terminal can start work at any time. */
export function useLiveQuery<Data>(
  queryKey: unknown[],
  ask: (workbench: Workbench) => Promise<Data>,
  isLive: (data: Data) => boolean = () => true,
): UseQueryResult<Data> {
  const { workbench } = useSource();
  return useQuery({
    queryKey,
    queryFn: workbench ? () => ask(workbench) : skipToken,
    refetchInterval: ({ state }) =>
      state.data !== undefined && isLive(state.data) ? POLL_MS : false,
  });
}

/** Keeps showing the last reply while the next is on its way, so that the page does not jump. */
export function useSteadyQuery<Data>(
  queryKey: unknown[],
  ask: (workbench: Workbench) => Promise<Data>,
): UseQueryResult<Data> {
  const { workbench } = useSource();
  return useQuery({
    queryKey,
    queryFn: workbench ? () => ask(workbench) : skipToken,
    placeholderData: (previous) => previous,
  });
}
