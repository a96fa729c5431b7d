import type { RatePoint } from "#components/charts/chart-data.ts";
import { RateLink } from "#components/charts/rate-link.tsx";
import { formatPercent } from "#components/charts/rate-text.ts";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { isFakingIt } from "#lib/query/figures/faking.ts";
import type { ShortcutFit } from "#lib/schema/checks.ts";
import type { Run } from "#lib/schema/run.ts";
import { BELIEF_QUESTIONS, fitPoints, scoresIn, shortcutTitle } from "../check-rates.ts";
import { labelOf } from "../run-rates.ts";
import { closestShortcut, defineClosest, shortcutShare } from "../shortcut-use.ts";

function Share({ point }: { point: RatePoint }) {
  return (
    <RateLink point={point} className={`${LINK_CLASS} font-semibold`}>
      {formatPercent(point.rate.value ?? 0)}
    </RateLink>
  );
}

function Matches({ run, fit }: { run: Run; fit: ShortcutFit }) {
  const { all, wrong } = fitPoints(run, fit);
  return (
    <>
      “{shortcutTitle(fit.name)}” gives <Share point={all} /> of its answers
      {wrong.rate.value !== null && (
        <>
          , and <Share point={wrong} /> of the wrong ones
        </>
      )}
      .
    </>
  );
}

function Finding({ run }: { run: Run }) {
  const fit = closestShortcut(run);
  return (
    <li className="wrap-anywhere">
      <span className="font-semibold">{labelOf(run)}</span> gets{" "}
      <Share point={scoresIn(run, BELIEF_QUESTIONS).accuracy} /> of belief questions right, yet{" "}
      <Share point={shortcutShare(run)} /> of its reasoning is judged a shortcut.{" "}
      {fit && <Matches run={run} fit={fit} />}
    </li>
  );
}

/** Names the runs whose accuracy would mislead. Absent if there are none. */
export function FakingCard({ runs, onSeeAll }: { runs: Run[]; onSeeAll: () => void }) {
  const faking = runs.filter(({ summary }) => isFakingIt(summary.checks));
  if (faking.length === 0) return null;
  const everyRun = (
    <button type="button" onClick={onSeeAll} className={`${LINK_CLASS} py-1`}>
      See every run's shortcut
    </button>
  );
  return (
    <Card title="Right without tracking beliefs" aside={everyRun}>
      <ul className="grid gap-1.5 px-4">
        {faking.map((run) => (
          <Finding key={run.id} run={run} />
        ))}
      </ul>
      <p className="px-4 pt-2 pb-3 text-muted text-xs">
        {defineClosest(faking)} A right answer often matches a shortcut too, so the wrong ones say
        more.
      </p>
    </Card>
  );
}
