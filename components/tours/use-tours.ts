import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSource } from "#components/providers/source.tsx";
import type { Tour } from "#lib/schema/share/tour.ts";

export const TOURS_QUERY = { queryKey: ["tours"] };

export function useTours(): UseQueryResult<Tour[]> {
  const source = useSource();
  return useQuery({ ...TOURS_QUERY, queryFn: () => source.listTours() });
}
