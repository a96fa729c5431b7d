import { skipToken, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";

/** The trace as another convention would have it. Only then is the checker's code fetched. */
export function useConvention(stored: TraceRecord, convention: ConventionName | null): TraceRecord {
  const isOther = convention !== null && convention !== stored.convention;
  const { data: checkRow } = useQuery({
    queryKey: ["checker"],
    queryFn: isOther ? async () => (await import("#lib/trace/check-row.ts")).checkRow : skipToken,
    staleTime: "static",
  });
  return useMemo(
    () => (isOther && checkRow ? { ...stored, ...checkRow(stored, convention) } : stored),
    [stored, convention, isOther, checkRow],
  );
}
