import { useQuery } from "@tanstack/react-query";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { ModelJobForm } from "#components/models/model-job-form.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { tracesOfRun } from "#components/runs/addresses.ts";
import type { Workbench } from "#lib/client/source.ts";
import { JUDGED, judgedValue } from "#lib/query/traces/filter.ts";
import { isActive } from "#lib/schema/job.ts";
import { LABEL_TITLES, LabelValue } from "#lib/schema/label.ts";
import type { RunJudges as Judges } from "#lib/schema/models/judge.ts";
import type { Run } from "#lib/schema/run.ts";
import { countOf } from "#lib/text/wording.ts";
import { describeAgreement } from "./agreement-text.ts";

function Judge({ run, judge, agreement, labels, unread }: Judges["judges"][number] & { run: Run }) {
  const judged = labels.genuine.n;
  return (
    <div className="wrap-anywhere flex flex-col gap-1 rounded-lg border border-dashed px-3 py-2">
      <p className="font-medium">{judge}</p>
      <p>{describeAgreement(agreement)}</p>
      {unread > 0 && (
        <p>
          It gave no label in {countOf(unread, "reply", "replies")}. Judging again asks for those
          anew.
        </p>
      )}
      {judged > 0 && (
        <p className="mt-1 text-muted text-xs">
          Model-labelled, of {countOf(judged, "unchecked trace")}:
        </p>
      )}
      <dl className="flex flex-wrap gap-x-8 gap-y-1 empty:hidden">
        {(judged > 0 ? LabelValue.options : []).map((label) => (
          <div key={label}>
            <dt className="text-muted text-xs">{LABEL_TITLES[label]}</dt>
            <dd>
              <RateFigure
                point={{
                  title: `Model-labelled ${LABEL_TITLES[label]}`,
                  rate: labels[label],
                  measure: { hits: "so labelled", absent: "none judged" },
                  href: tracesOfRun(run.id, {
                    verdict: ["unchecked"],
                    [JUDGED]: [judgedValue(label, judge)],
                  }),
                }}
              />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** The part of a run's details in which a model judges what the checker left. */
export function RunJudges({ workbench, run }: { workbench: Workbench; run: Run }) {
  const isOwner = useOwnersWorkbench() !== null;
  const { data } = useQuery({
    queryKey: ["judges", run.id],
    queryFn: () => workbench.getJudges(run.id),
  });
  const canStart = isOwner && data !== undefined && data.unchecked + run.labelled > 0;
  if (!data || (data.judges.length === 0 && !canStart)) return null;
  const isUnderWay = data.job !== null && isActive(data.job);

  return (
    <section aria-label="Model judge" className="mt-6 flex flex-col gap-2">
      <h3 className="font-semibold">Model judge</h3>
      {data.judges.map((judge) => (
        <Judge key={judge.judge} run={run} {...judge} />
      ))}
      {canStart && (
        <details open={isUnderWay || undefined}>
          <summary className="w-fit py-1 text-muted hover:text-ink">
            The checker leaves {countOf(data.unchecked, "trace")} unchecked. Have a model judge
          </summary>
          <p className="mb-3">
            It applies the rubric to those, and to the {countOf(run.labelled, "labelled trace")} to
            measure it by. Its labels change no verdict and no figure.
          </p>
          <ModelJobForm
            workbench={workbench}
            action="Judge"
            earlier={data.job}
            limit={{ label: "Traces of each kind", initial: "100" }}
            start={(request) => workbench.startJudge(run.id, request)}
          />
        </details>
      )}
    </section>
  );
}
