// The entry of the page that `tomscope share` writes: the app's own screens, over a snapshot.
import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "@fontsource-variable/source-serif-4";
import "../globals.css";
import { createRoot } from "react-dom/client";
import { CompareScreen } from "#components/compare/compare-screen.tsx";
import { useNavigation } from "#components/providers/navigation.tsx";
import { SourceProvider } from "#components/providers/source.tsx";
import { RunsScreen } from "#components/runs/runs-screen.tsx";
import { Shell } from "#components/shell/shell.tsx";
import { TraceScreen } from "#components/trace/trace-screen.tsx";
import { TracesScreen } from "#components/traces/traces-screen.tsx";
import { createStaticSource } from "#lib/client/static-source.ts";
import { SNAPSHOT_ELEMENT_ID, type Snapshot } from "#lib/schema/snapshot.ts";
import { HashNavigation } from "./hash-navigation.tsx";

function Screen() {
  const [, page, id] = useNavigation().pathname.split("/");
  if (page === "compare") return <CompareScreen />;
  if (page !== "traces") return <RunsScreen />;
  return id ? <TraceScreen id={id} /> : <TracesScreen />;
}

function Credits({ credits }: Pick<Snapshot, "credits">) {
  const lines = credits
    .filter(({ credit, licence }) => credit || licence)
    .map(({ dataset, credit, licence }) => [dataset, credit, licence].filter(Boolean).join(" · "));
  if (lines.length === 0) return null;
  return <p className="border-t px-4 py-1 text-muted text-xs">{lines.join("; ")}</p>;
}

const snapshot: Snapshot = JSON.parse(
  document.getElementById(SNAPSHOT_ELEMENT_ID)?.textContent ?? "",
);
const [first, ...others] = snapshot.traces;
const home = first && others.length === 0 ? `/traces/${first.id}` : "/runs";

createRoot(document.getElementById("root") as HTMLElement).render(
  <SourceProvider source={createStaticSource(snapshot)}>
    <HashNavigation home={home}>
      <Shell>
        <Screen />
        <Credits credits={snapshot.credits} />
      </Shell>
    </HashNavigation>
  </SourceProvider>,
);
