import { ACCURACY } from "#components/charts/chart-data.ts";
import { RateFigure, RateLink } from "#components/charts/rate-link.tsx";
import { formatPercent } from "#components/charts/rate-text.ts";
import { Link } from "#components/providers/navigation.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { Run } from "#lib/schema/run.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { tracesOfRun } from "./addresses.ts";
import { facetsOf, findScores, pointOf, type Scope, scoresIn } from "./check-rates.ts";

/** Accuracy by the published answers and, where the engine contradicts some, by its own. */
export function AccuracyUnderBoth({ run, scope }: { run: Run; scope: Scope }) {
  const published = <RateFigure point={scoresIn(run, scope).accuracy} />;
  const scores = findScores(run.summary.checks, scope);
  if (!scores?.contradicted || scores.byEngine.value === null) return published;
  const what = `accuracy by the engine's answers on ${scope.title}`;
  return (
    <span className="inline-grid">
      {published}
      <RateLink
        point={pointOf(run, what, scores.byEngine, ACCURACY, facetsOf(scope))}
        className="whitespace-nowrap text-[11px] text-warn leading-4 hover:underline"
      >
        {formatPercent(scores.byEngine.value)} by engine
      </RateLink>
    </span>
  );
}

/** Says why a run can be genuine more often than it is right. */
export function ContradictedNote({ runs, scope }: { runs: Run[]; scope: Scope }) {
  const [most] = runs
    .flatMap((run) => {
      const scores = findScores(run.summary.checks, scope);
      return scores?.contradicted ? { id: run.id, ...scores } : [];
    })
    .sort((a, b) => b.contradicted - a.contradicted);
  if (!most) return null;
  const href = tracesOfRun(most.id, { ...facetsOf(scope), gold: ["contradicted"] });
  return (
    <p className="border-b px-4 py-2 text-muted text-xs">
      On the {scope.title}, the engine contradicts the published answer in{" "}
      <Link href={href} className={LINK_CLASS}>
        {formatCount(most.contradicted)} of {countOf(most.accuracy.n, "trace")}
      </Link>{" "}
      of a run. Accuracy follows the published answers. Genuine, like accuracy{" "}
      <span className="text-warn">by engine</span>, follows the story.
    </p>
  );
}
