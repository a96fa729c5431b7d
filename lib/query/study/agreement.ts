import { countEach, groupBy } from "#lib/lists/grouping.ts";
import { LabelValue } from "#lib/schema/label.ts";
import type { Interval } from "#lib/schema/rate.ts";
import type { Verdict } from "#lib/schema/record.ts";
import {
  type Agreement,
  type CheckerAgreement,
  type Coefficient,
  type Confusion,
  type DrawKind,
  ErrorMatch,
  type PairAgreement,
} from "#lib/schema/study/study-results.ts";
import { cohensKappa, kappaInterval } from "#lib/stats/agreement.ts";
import { alphaInterval, krippendorffsAlpha } from "#lib/stats/alpha.ts";
import { byStory, rateAmong } from "#lib/stats/rate.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { isDisputed, type JudgedTrace } from "./judged-trace.ts";

type Cell = [row: Verdict, column: LabelValue];

/** Two judgements of one trace. */
interface Comparison {
  story: string;
  cell: Cell;
}

/** Two people's labels of one trace. */
export interface Meeting extends Comparison {
  first: string;
  second: string;
}

export function agrees({ cell: [row, column] }: Comparison): boolean {
  return row === column;
}

function cellsOf(comparisons: Comparison[]): Cell[] {
  return comparisons.map(({ cell }) => cell);
}

function confusionOf(cells: Cell[]): Confusion {
  return [...groupBy(cells, String).values()].map((alike) => {
    const [row, column] = alike[0];
    return { row, column, traces: alike.length };
  });
}

function coefficient(value: number | null, interval: Interval | null, n: number): Coefficient {
  // Resampling cannot invent a disagreement, and an interval with no width would claim certainty.
  const hasWidth = interval !== null && interval.high > interval.low;
  return { value, interval: value !== null && hasWidth ? interval : null, n };
}

/** Every two people who labelled it, in both orders. */
export function meetingsOn({ story, labels }: JudgedTrace): Meeting[] {
  return labels.flatMap((one) =>
    labels
      .filter((other) => other !== one)
      .map(
        (other): Meeting => ({
          story,
          first: one.annotator,
          second: other.annotator,
          cell: [one.label, other.label],
        }),
      ),
  );
}

function pairAgreements(meetings: Meeting[]): PairAgreement[] {
  const once = meetings.filter(({ first, second }) => first < second);
  const pairs = groupBy(once, ({ first, second }) => JSON.stringify([first, second]));
  return [...pairs.values()]
    .map((own) => {
      const { first, second } = own[0];
      const cells = cellsOf(own);
      const agreed = rateAmong(own, agrees);
      return { first, second, kappa: cohensKappa(cells), agreed, confusion: confusionOf(cells) };
    })
    .sort((a, b) => compareNaturally(a.first, b.first) || compareNaturally(a.second, b.second));
}

/** The checker's other verdicts decline to judge, and so can neither agree nor differ. */
export function isLabel(verdict: Verdict): verdict is LabelValue {
  return LabelValue.options.some((label) => label === verdict);
}

function checkerAgreement(traces: JudgedTrace[], seed: number): CheckerAgreement {
  const settled = traces.flatMap(({ story, verdict, finalLabel }): Comparison[] =>
    finalLabel === null ? [] : [{ story, cell: [verdict, finalLabel] }],
  );
  const isJudged = ({ cell: [verdict] }: Comparison): boolean => isLabel(verdict);
  const judged = settled.filter(isJudged);
  const interval = kappaInterval(byStory(judged).map(cellsOf), seed);
  const singles = traces.flatMap(({ story, verdict, labels }) =>
    labels.map(({ label }): Comparison => ({ story, cell: [verdict, label] })),
  );
  const marked = traces.filter(({ firstError }) => firstError !== null);
  return {
    judged: rateAmong(settled, isJudged),
    agreed: rateAmong(judged, agrees),
    kappa: coefficient(cohensKappa(cellsOf(judged)), interval, judged.length),
    confusion: confusionOf(cellsOf(settled)),
    unsettled: traces.filter(({ standing }) => standing === "unsettled").length,
    withEachLabel: rateAmong(singles.filter(isJudged), agrees),
    sameFirstError: rateAmong(marked, ({ firstError }) => firstError === "same"),
    firstError: countEach(
      ErrorMatch.options,
      marked.map(({ firstError }) => firstError),
    ),
  };
}

/** Each cell that some two people's labels fall in, once. */
function distinctCells(trace: JudgedTrace): Cell[] {
  return [...new Map(cellsOf(meetingsOn(trace)).map((cell) => [String(cell), cell])).values()];
}

/** Among people, rulings play no part: they were made with the labels in view. */
export function agreementOn(kind: DrawKind, traces: JudgedTrace[], seed: number): Agreement {
  const overlapping = traces.filter(({ labels }) => labels.length >= 2);
  const stories = byStory(overlapping).map((story) =>
    story.map(({ labels }) => labels.map(({ label }) => label)),
  );
  const alpha = krippendorffsAlpha(stories.flat());
  return {
    kind,
    alpha: coefficient(alpha, alphaInterval(stories, seed), overlapping.length),
    unanimous: rateAmong(overlapping, (trace) => !isDisputed(trace)),
    confusion: confusionOf(overlapping.flatMap(distinctCells)),
    pairs: pairAgreements(overlapping.flatMap(meetingsOn)),
    checker: checkerAgreement(traces, seed),
  };
}
