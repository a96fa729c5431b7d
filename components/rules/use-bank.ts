import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { inSlices } from "#lib/client/in-slices.ts";
import { Bank, type Work } from "#lib/query/rules/bank.ts";
import type { GeneralRule } from "#lib/query/rules/grouping.ts";

const bank = new Bank();

/** Works something out on the generated stories, in this browser. Name and rules must determine it. */
export function useBank<Value>(
  name: string,
  rules: GeneralRule[],
  work: (bank: Bank) => Work<Value>,
  { isUrgent = false } = {},
): UseQueryResult<Value> {
  return useQuery({
    queryKey: ["bank", name, ...rules.map(({ key }) => key)],
    queryFn: ({ signal }) => inSlices(work(bank), signal, isUrgent),
    staleTime: "static",
    throwOnError: true,
  });
}
