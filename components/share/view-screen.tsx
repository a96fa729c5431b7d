import type { ComponentType } from "react";
import { useNavigation } from "#components/providers/navigation.tsx";
import { TraceScreen } from "#components/trace/trace-screen.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import { LoadGuard } from "#components/ui/load-guard.tsx";
import { EmptyState, LoadingState } from "#components/ui/states.tsx";

type Screen = ComponentType<{ id: string }>;

export interface Route {
  /** Its group, or else the query's `idParam`, is the screen's id. */
  path: RegExp;
  idParam?: string;
  title: string;
  Screen: Screen & { preload?(): void };
}

export function route(path: RegExp, title: string, load: () => Promise<Screen>): Route {
  return { path, title, Screen: deferred(load, <LoadingState what="the page" />) };
}

const figureScreens = () => import("./figure-screens.tsx");

/** The views that can be shared, or be a stop of a tour. `lib/server/share/views.ts` has their data. */
export const VIEW_ROUTES: Route[] = [
  // Most links lead here, so its code comes at once.
  { path: /^\/traces\/([\w-]+)$/, title: "Trace", Screen: TraceScreen },
  route(/^\/runs$/, "Runs", async () => {
    return (await import("#components/runs/runs-screen.tsx")).RunsScreen;
  }),
  route(/^\/compare$/, "Compare", async () => {
    return (await import("#components/compare/compare-screen.tsx")).CompareScreen;
  }),
  route(/^\/training\/([\w-]+)$/, "Training", async () => {
    return (await import("#components/training/training-screen.tsx")).TrainingScreen;
  }),
  route(/^\/training\/comparisons\/([\w-]+)$/, "Comparison of methods", async () => {
    return (await import("#components/training/methods-screen.tsx")).MethodsScreen;
  }),
  route(/^\/playground$/, "Playground", async () => {
    return (await import("#components/playground/playground-screen.tsx")).PlaygroundScreen;
  }),
  route(
    /^\/studies\/([\w-]+)\/results$/,
    "Study",
    async () => (await figureScreens()).StudyFigures,
  ),
  {
    ...route(
      /^\/rules\/transfer$/,
      "Transfer",
      async () => (await figureScreens()).TransferFigures,
    ),
    idParam: "experiment",
  },
  {
    ...route(/^\/datasets$/, "Dataset", async () => (await figureScreens()).AuditFigures),
    idParam: "dataset",
  },
];

export function findRoute(routes: Route[], pathname: string): Route | undefined {
  return routes.find(({ path }) => path.test(pathname));
}

/** The screen for the address, where there is no Next to choose it. */
export function ViewScreen({ routes = VIEW_ROUTES }: { routes?: Route[] }) {
  const { pathname, params } = useNavigation();
  const found = findRoute(routes, pathname);
  if (!found) {
    return <EmptyState title="This page is not here">The link may be incomplete.</EmptyState>;
  }
  const id = found.path.exec(pathname)?.[1] ?? params.get(found.idParam ?? "") ?? "";
  return (
    <LoadGuard key={found.title}>
      <found.Screen id={id} />
    </LoadGuard>
  );
}
