"use client";

import { useNavigation } from "#components/providers/navigation.tsx";
import { traceIdIn } from "#components/trace/trace-address.ts";
import { TraceScreen } from "#components/trace/trace-screen.tsx";

/** Moving between traces changes the address without asking the server, so `params` would be stale. */
export function RoutedTrace() {
  return <TraceScreen id={traceIdIn(useNavigation().pathname)} />;
}
