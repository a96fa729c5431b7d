import { createContext, type ReactNode, use } from "react";
import { useNavigation, withParams } from "#components/providers/navigation.tsx";
import { bareView } from "#lib/query/traces/bare-view.ts";

export const CHART_PARAM = "chart";

const PinnedContext = createContext<Record<string, string>>({});

interface PinnedParamProps {
  name: string;
  value: string;
  children: ReactNode;
}

/** Says what a screen chose where its address left it open, so that a share shows the same. */
export function PinnedParam({ name, value, children }: PinnedParamProps) {
  return <PinnedContext value={{ [name]: value }}>{children}</PinnedContext>;
}

/** The address that shows what is on screen, or one chart of it. */
export function useCurrentView(chart?: string): string {
  const { pathname, params } = useNavigation();
  const view = new URLSearchParams(params);
  for (const [name, value] of Object.entries(use(PinnedContext))) view.set(name, value);
  if (chart) view.set(CHART_PARAM, chart);
  else view.delete(CHART_PARAM);
  return bareView(withParams(pathname, view));
}
