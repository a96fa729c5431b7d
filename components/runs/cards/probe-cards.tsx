import { Link } from "#components/providers/navigation.tsx";
import { traceHref } from "#components/trace/trace-address.ts";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { NO_FILTER } from "#lib/query/traces/filter.ts";
import type { Run } from "#lib/schema/run.ts";
import { countOf } from "#lib/text/wording.ts";
import { useRuns } from "../use-runs.ts";
import { FamilyCard } from "./family-card.tsx";
import { KnowingCard } from "./knowing-card.tsx";
import { NamedRatesCard } from "./named-rates-card.tsx";
import { useProbeScores } from "./use-probe-scores.ts";

/** They have no tab of their own, so this is the way back to them. */
function SingleProbes({ probes }: { probes: Run[] }) {
  const latest = new Map(
    probes.flatMap((run) => {
      const trace = run.settings?.probeOf?.trace;
      return trace ? [[trace, run]] : [];
    }),
  );
  if (latest.size === 0) return null;
  return (
    <details className="rounded-xl border bg-card px-4 py-2">
      <summary className="w-fit text-muted hover:text-ink">
        {countOf(latest.size, "single trace")} probed with twins
      </summary>
      <ul className="grid gap-x-6 gap-y-1 py-2 lg:grid-cols-2">
        {[...latest].map(([trace, { name, summary }]) => (
          <li key={trace} className="wrap-anywhere">
            <Link href={`${traceHref(trace, NO_FILTER)}?probe=twins`} className={LINK_CLASS}>
              {trace}
            </Link>{" "}
            <span className="text-muted">
              {name}: {summary.accuracy.hits} of {summary.accuracy.n} right
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** The scores over families and linked questions, for a dataset's runs and for probes of them. */
export function ProbeCards({ runs, subject }: { runs: Run[]; subject: string }) {
  const probes = (useRuns().data ?? []).filter(
    (run) => !runs.includes(run) && runs.some(({ id }) => id === run.settings?.probeOf?.run),
  );
  const scored = useProbeScores([
    ...runs,
    ...probes.filter((run) => !run.settings?.probeOf?.trace),
  ]);
  return (
    <>
      <FamilyCard scored={scored} subject={subject} />
      <KnowingCard scored={scored} />
      <NamedRatesCard kind="questionSets" scored={scored} subject={subject} />
      <NamedRatesCard kind="decrypto" scored={scored} subject={subject} />
      <SingleProbes probes={probes} />
    </>
  );
}
