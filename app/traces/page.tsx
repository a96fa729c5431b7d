import type { Metadata } from "next";
import { headers } from "next/headers";
import { TracesScreen } from "#components/traces/traces-screen.tsx";
import { filterFromParams, filterToParams } from "#lib/query/traces/filter.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { listTraces } from "#lib/server/traces/browse.ts";

export const metadata: Metadata = { title: "Traces" };

/** Enough to fill a tall window. The list fetches the rest once its code has arrived. */
const FIRST_ROWS = 20;

interface TracesPageProps {
  searchParams: Promise<Record<string, string | string[]>>;
}

export default async function TracesPage({ searchParams }: TracesPageProps) {
  // Within the app the code is at hand, and a prefetched list would be out of date.
  if ((await headers()).get("sec-fetch-dest") !== "document") return <TracesScreen />;
  const pairs = Object.entries(await searchParams).flatMap(([key, values]) =>
    [values].flat().map((value) => [key, value]),
  );
  const filter = filterFromParams(new URLSearchParams(pairs));
  const page = await listTraces(currentStore(), filter, { limit: FIRST_ROWS });
  return <TracesScreen first={{ query: filterToParams(filter).toString(), page }} />;
}
