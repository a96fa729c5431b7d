import { countEach, groupBy } from "#lib/lists/grouping.ts";
import { sumBy } from "#lib/lists/sums.ts";
import { LabelValue } from "#lib/schema/label.ts";
import type { Study } from "#lib/schema/study/study.ts";
import {
  type AnnotatorFigures,
  DrawKind,
  Standing,
  type StudyResults,
} from "#lib/schema/study/study-results.ts";
import { median } from "#lib/stats/median.ts";
import { rateAmong } from "#lib/stats/rate.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { agreementOn, agrees, meetingsOn } from "./agreement.ts";
import { isDisputed, type JudgedTrace } from "./judged-trace.ts";
import { countsInRates, runRates } from "./rates.ts";

/** What people did besides labelling. */
export interface Activity {
  /** First tries only, since the right label is shown after one. */
  practice: { annotator: string; isRight: boolean }[];
  skips: { annotator: string }[];
}

type Setup = Pick<Study, "id" | "name" | "seed" | "drawn"> & { runs: JudgedTrace["run"][] };

function annotatorFigures(traces: JudgedTrace[], activity: Activity): AnnotatorFigures[] {
  const authorOf = ({ annotator }: { annotator: string }): string => annotator;
  const labels = groupBy(
    traces.flatMap((trace) => trace.labels),
    authorOf,
  );
  const practice = groupBy(activity.practice, authorOf);
  const skips = groupBy(activity.skips, authorOf);
  const meetings = groupBy(traces.flatMap(meetingsOn), ({ first }) => first);
  const names = new Set([...labels.keys(), ...practice.keys(), ...skips.keys()]);

  return [...names].sort(compareNaturally).map((annotator) => {
    const own = labels.get(annotator) ?? [];
    const tries = practice.get(annotator) ?? [];
    return {
      annotator,
      labels: own.length,
      byLabel: countEach(
        LabelValue.options,
        own.map(({ label }) => label),
      ),
      withOthers: rateAmong(meetings.get(annotator) ?? [], agrees),
      medianSeconds: median(own.flatMap(({ seconds }) => seconds ?? [])),
      practice: { right: tries.filter(({ isRight }) => isRight).length, tried: tries.length },
      skips: skips.get(annotator)?.length ?? 0,
    };
  });
}

export function studyResults(
  { id, name, seed, drawn, runs }: Setup,
  traces: JudgedTrace[],
  activity: Activity,
): StudyResults {
  const byKind = groupBy(traces, ({ kind }) => kind);
  const disputed = traces.filter(isDisputed);
  return {
    id,
    name,
    labels: sumBy(traces, ({ labels }) => labels.length),
    standings: countEach(
      Standing.options,
      traces.map(({ standing }) => standing),
    ),
    disputed: disputed.length,
    awaitingRuling: disputed.filter(({ ruling }) => ruling === null).length,
    rates: runRates(traces, drawn, runs),
    controls: (byKind.get("sample") ?? []).filter((trace) => !countsInRates(trace)).length,
    undrawn: sumBy(drawn, (stratum) => (stratum.drawn ? 0 : stratum.population)),
    agreement: DrawKind.options.flatMap((kind) => {
      const own = byKind.get(kind);
      return own ? [agreementOn(kind, own, seed)] : [];
    }),
    annotators: annotatorFigures(traces, activity),
  };
}

/** Somebody who has only practised or skipped is listed, but is not counted here. */
export function countLabellers(people: Pick<AnnotatorFigures, "labels">[]): number {
  return people.filter(({ labels }) => labels > 0).length;
}
