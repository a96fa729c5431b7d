import { LabelValue } from "#lib/schema/label.ts";
import type { JudgeAgreement } from "#lib/schema/models/judge.ts";
import { cohensKappa, kappaInterval } from "#lib/stats/agreement.ts";
import { Tally } from "#lib/stats/tally.ts";

/** One annotator's label of a trace, beside the judge's. */
export interface JudgedLabel {
  storyKey: string;
  annotator: string;
  label: string;
  judged: string | null;
  verdictInView: boolean;
}

const SEED = 1;

export function judgeAgreement(labels: JudgedLabel[]): JudgeAgreement {
  const tally = new Tally<Pick<JudgedLabel, "label" | "judged">>();
  const byStory = new Map<string, [string, string][]>();
  for (const { storyKey, label, judged } of labels) {
    tally.add(storyKey, { label, judged });
    byStory.set(storyKey, [...(byStory.get(storyKey) ?? []), [label, judged ?? "none"]]);
  }
  const countOf = (value: string): number => tally.count(({ label }) => label === value);
  const commonest = LabelValue.options.reduce((most, next) =>
    countOf(next) > countOf(most) ? next : most,
  );
  const stories = [...byStory.values()];
  return {
    same: tally.rate(
      () => true,
      ({ label, judged }) => label === judged,
    ),
    commonest: tally.rate(
      () => true,
      ({ label }) => label === commonest,
    ),
    kappa: cohensKappa(stories.flat()),
    kappaInterval: kappaInterval(stories, SEED),
    inView: labels.filter(({ verdictInView }) => verdictInView).length,
    annotators: [...new Set(labels.map(({ annotator }) => annotator))].sort(),
  };
}
