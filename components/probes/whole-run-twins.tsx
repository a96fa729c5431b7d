import { useState } from "react";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { runsOfDataset } from "#components/runs/addresses.ts";
import { familyPoints } from "#components/runs/cards/family-card.tsx";
import { useProbeScores } from "#components/runs/cards/use-probe-scores.ts";
import { UnfinishedRun } from "#components/runs/unfinished-run.tsx";
import { isUnderWay } from "#components/runs/use-polled-list.ts";
import { useRuns } from "#components/runs/use-runs.ts";
import { InputField } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { TwinsScope } from "#lib/schema/probes/story-probe.ts";
import type { Run } from "#lib/schema/run.ts";
import { RunTwins } from "./run-twins.tsx";
import type { Prober } from "./use-probe-model.ts";

function probesOf(runId: string, runs: Run[]): Run[] {
  return runs.filter(({ settings }) => settings?.probeOf?.run === runId && !settings.probeOf.trace);
}

/** A story probe of a whole run, and those that it has had. */
export function WholeRunTwins({ runId, prober }: { runId: string; prober: Prober | null }) {
  const isOwner = useOwnersWorkbench() !== null;
  const [limit, setLimit] = useState("");
  const probes = probesOf(runId, useRuns().data ?? []);
  const scored = useProbeScores(probes);
  const scope = TwinsScope.safeParse({ limit: limit || undefined }).data;

  return (
    <div className="flex flex-col gap-3">
      {isOwner ? (
        <div className="flex flex-wrap items-end gap-x-2 gap-y-3">
          <InputField
            label="Questions to probe"
            type="number"
            min={1}
            placeholder="All"
            aria-invalid={!scope}
            className="w-32"
            value={limit}
            onChange={(event) => setLimit(event.target.value)}
          />
          <RunTwins
            runId={runId}
            scope={scope ?? {}}
            prober={prober}
            label="Probe the whole run"
            disabled={!scope || probes.some(isUnderWay)}
          />
        </div>
      ) : (
        probes.length === 0 && <p className="text-muted">This run has not been probed.</p>
      )}
      {probes.map((run) => run.job && <UnfinishedRun key={run.id} run={run} job={run.job} />)}
      {scored.map(
        ({ run, families }) =>
          families && (
            <p key={run.id} className="flex flex-wrap items-center justify-between gap-x-4">
              <Link href={runsOfDataset(run.dataset.id)} className={`${LINK_CLASS} wrap-anywhere`}>
                {run.name}
              </Link>
              <span className="flex items-center gap-3 text-muted">
                Families all right
                <span className="text-ink">
                  <RateFigure point={familyPoints(run, families).allRight} />
                </span>
              </span>
            </p>
          ),
      )}
    </div>
  );
}
