import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSource } from "#components/providers/source.tsx";
import { RuleStatus } from "#lib/schema/record.ts";

const WITH_A_RULE = { q: "", facets: { rules: RuleStatus.options } };

/** How many traces hold a rule, by run. A run's strategy cannot say: an imported one has none. */
export function useRuledTraces(): UseQueryResult<Map<string, number>> {
  const source = useSource();
  return useQuery({
    queryKey: ["ruled-traces"],
    queryFn: async () => {
      const { facets } = await source.getFacets(WITH_A_RULE);
      const runs = facets.find(({ key }) => key === "run")?.values ?? [];
      return new Map(runs.map(({ value, count }) => [value, count]));
    },
  });
}
