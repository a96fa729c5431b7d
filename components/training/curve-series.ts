import { describeRate, formatPercent } from "#components/charts/rate-text.ts";
import type { ValueAxis } from "#components/charts/step-axes.tsx";
import type { StepPoint, StepSeries } from "#components/charts/step-lines.tsx";
import { listHref } from "#components/trace/trace-address.ts";
import type { Curves, StepFigures, Validation } from "#lib/schema/training/training-views.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { rolloutFilter } from "./addresses.ts";
import { formatReward, formatRise } from "./training-text.ts";

const MOST_PARTS = 6;
const SHARE: ValueAxis = { domain: [0, 1], format: formatPercent };
const REWARD: ValueAxis = { domain: [0, 1], format: formatReward };

export interface Curve {
  title: string;
  caption: string;
  values: ValueAxis;
  series: StepSeries[];
  isSmoothOnly?: boolean;
}

function pointsOf<Figures extends { step: number }>(
  steps: Figures[],
  valueAt: (figures: Figures) => number | null | undefined,
): StepPoint[] {
  return steps.flatMap((figures) => {
    const value = valueAt(figures);
    return typeof value === "number" ? { step: figures.step, value } : [];
  });
}

const shareOf = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

/** The charts that have anything to show, in reading order. */
export function curvesOf({ training, rollouts, validations, losses }: Curves): Curve[] {
  const sampled = (valueAt: (step: StepFigures) => number | null): StepSeries => ({
    id: "rollouts",
    label: "Rollouts",
    look: 2,
    points: pointsOf(rollouts, valueAt),
  });
  const heldOut = (
    pointAt: (validation: Validation) => Partial<StepPoint> & { description: string },
  ): StepSeries => ({
    id: "validation",
    label: "Held-out questions",
    look: 1,
    points: validations.flatMap((validation) => {
      const { description, value, interval } = pointAt(validation);
      const href = listHref(rolloutFilter(training?.validationRun ?? "", validation.step));
      return value === undefined
        ? []
        : { step: validation.step, value, interval, link: { href, description } };
    }),
  });
  const parts = [...new Set(rollouts.flatMap((step) => Object.keys(step.parts)))];

  const curves: Curve[] = [
    {
      title: "Loss",
      caption: "Cross-entropy on the completions that are taught.",
      values: { domain: [0, 0], format: formatReward },
      series:
        training?.settings.method === "sft"
          ? [
              {
                id: "loss",
                label: "Training loss",
                look: 2,
                points: pointsOf(losses, ({ loss }) => loss),
              },
            ]
          : [],
    },
    {
      title: "Reward",
      caption:
        "Rollouts are sampled, and the bold line is their running mean. Held-out answers are greedy.",
      values: REWARD,
      series: [
        sampled(({ reward }) => reward),
        heldOut(({ reward, rise }) => ({
          value: reward ?? undefined,
          description: `${formatReward(reward ?? 0)} on ${countOf(rise.n, "question")}. Since the start: ${formatRise(rise)}.`,
        })),
      ],
    },
    {
      title: "Accuracy",
      caption: "Held-out points have 95% intervals, clustered by story.",
      values: SHARE,
      series: [
        sampled(({ right, graded }) => shareOf(right, graded)),
        heldOut(({ accuracy }) => ({
          value: accuracy.value ?? undefined,
          interval: accuracy.interval,
          description: describeRate(accuracy),
        })),
      ],
    },
    {
      title: "Length of reasoning",
      caption:
        "Mean words in rules and steps. A fall while accuracy holds is the mark of collapse.",
      values: { domain: [0, 10], format: formatCount },
      series: [
        sampled(({ words }) => words),
        heldOut(({ words }) => ({
          value: words,
          description: `${formatCount(words)} words on average.`,
        })),
      ],
    },
    {
      title: "Groups with no spread",
      caption: "Where a group's rewards are all alike, GRPO learns nothing from it.",
      values: SHARE,
      series: [sampled(({ flatGroups, groups }) => shareOf(flatGroups, groups))],
    },
    {
      title: "Parts of the reward",
      caption: "The running mean of each part, before it is weighted.",
      values: REWARD,
      isSmoothOnly: true,
      series: parts.slice(0, MOST_PARTS).map((part, look) => ({
        id: part,
        label: part,
        look,
        points: pointsOf(rollouts, (step) => step.parts[part]),
      })),
    },
  ];
  return curves.filter(({ series }) => series.some(({ points }) => points.length > 0));
}
