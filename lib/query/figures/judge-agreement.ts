import { LabelValue } from "#lib/schema/label.ts";
import type { JudgeAgreement } from "#lib/schema/models/judge.ts";
import { cohensKappa, kappaInterval } from "#lib/stats/agreement.ts";
import { byStory, rateAmong } from "#lib/stats/rate.ts";

/** One annotator's label of a trace, beside the judge's. */
export interface JudgedLabel {
  /** What an interval counts as one story. */
  story: string;
  annotator: string;
  label: string;
  judged: string | null;
  verdictInView: boolean;
}

const SEED = 1;

export function judgeAgreement(labels: JudgedLabel[]): JudgeAgreement {
  const countOf = (value: string): number => labels.filter(({ label }) => label === value).length;
  const commonest = LabelValue.options.reduce((most, next) =>
    countOf(next) > countOf(most) ? next : most,
  );
  const stories = byStory(labels).map((own) =>
    own.map(({ label, judged }) => [label, judged ?? "none"] as const),
  );
  return {
    same: rateAmong(labels, ({ label, judged }) => label === judged),
    commonest: rateAmong(labels, ({ label }) => label === commonest),
    kappa: cohensKappa(stories.flat()),
    kappaInterval: kappaInterval(stories, SEED),
    inView: labels.filter(({ verdictInView }) => verdictInView).length,
    annotators: [...new Set(labels.map(({ annotator }) => annotator))].sort(),
  };
}
