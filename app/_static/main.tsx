// The entry of what `tomscope share` writes: the app's own screens, over a site's files.
import { createRoot } from "react-dom/client";
import { useNavigation } from "#components/providers/navigation.tsx";
import { SourceProvider } from "#components/providers/source.tsx";
import { Credits } from "#components/share/credits.tsx";
import { findRoute, route, VIEW_ROUTES, ViewScreen } from "#components/share/view-screen.tsx";
import { Shell } from "#components/shell/shell.tsx";
import { useTitle } from "#components/ui/use-title.ts";
import { createStaticSource } from "#lib/client/static-source.ts";
import { MANIFEST_PART, type SiteManifest } from "#lib/schema/share/site.ts";
import { HashNavigation } from "./hash-navigation.tsx";
import { inlinePart, readPart } from "./read-part.ts";

const ROUTES = [
  ...VIEW_ROUTES,
  route(/^\/traces$/, "Traces", async () => {
    const { TracesScreen } = await import("#components/traces/traces-screen.tsx");
    return () => <TracesScreen />;
  }),
  route(/^\/tours$/, "Tours", async () => {
    return (await import("#components/tours/tours-screen.tsx")).ToursScreen;
  }),
  route(/^\/present$/, "Presenting", async () => {
    return (await import("#components/present/present-screen.tsx")).PresentScreen;
  }),
];

/** Comes before the screen, so that one with a better title has the last word. */
function RouteTitle() {
  useTitle(findRoute(ROUTES, useNavigation().pathname)?.title);
  return null;
}

const site = inlinePart(MANIFEST_PART) as SiteManifest;

createRoot(document.getElementById("root") as HTMLElement).render(
  <SourceProvider source={createStaticSource(site, readPart)}>
    <HashNavigation home={site.home}>
      <RouteTitle />
      <Shell>
        <ViewScreen routes={ROUTES} />
        <Credits credits={site.credits} />
      </Shell>
    </HashNavigation>
  </SourceProvider>,
);
