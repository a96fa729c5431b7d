import { withParams } from "#components/providers/navigation.tsx";

export const PRESENT_PAGE = "/present";

export function presentTour(id: string, stop = 0): string {
  const params = new URLSearchParams({ tour: id });
  if (stop > 0) params.set("stop", String(stop + 1));
  return withParams(PRESENT_PAGE, params);
}

/** One view, as a tour of one stop. */
export function presentView(view: string): string {
  return withParams(PRESENT_PAGE, new URLSearchParams({ view }));
}

export function traceIdOfView(view: string): string | null {
  return /^\/traces\/([\w-]+)(\?|$)/.exec(view)?.[1] ?? null;
}

/** An edited story needs a model to answer it, so its stop shows the trace itself. */
export function stagedProbe(params: URLSearchParams): "twins" | "reasoning" | null {
  const probe = params.get("probe");
  return probe === "twins" || probe === "reasoning" ? probe : null;
}
