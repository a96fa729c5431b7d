import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { NewStudyLink } from "#components/studies/new-study-link.tsx";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { SelectField } from "#components/ui/field.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { GroupView, ShownRollout } from "#lib/schema/training/training-views.ts";
import { rolloutFilter } from "./addresses.ts";
import { RolloutCards } from "./rollout-cards.tsx";
import { formatReward, formatSigned } from "./training-text.ts";
import { useSteadyQuery } from "./use-training.ts";

function advantageHeading({ advantage }: ShownRollout) {
  if (advantage === null) return "No reward logged";
  return (
    <span className={clsx(advantage > 0 && "text-good", advantage < 0 && "text-bad")}>
      <span className="font-normal text-muted text-xs">Advantage</span> {formatSigned(advantage)}
    </span>
  );
}

function describeGroup({ question, spread }: GroupView["groups"][number]): string {
  if (spread === null) return question;
  return `${spread === 0 ? "No spread" : `Spread ${formatReward(spread)}`}: ${question}`;
}

interface GroupCardProps {
  id: string;
  steps: number[];
  step: number;
  group: string | null;
  onChoose: (step: number, group?: string) => void;
}

export function GroupCard({ id, steps, step, group, onChoose }: GroupCardProps) {
  const query = useSteadyQuery(["group", id, step, group], (figures) =>
    figures.getGroup(id, String(step), group),
  );
  const view = query.data;
  const neighbour = (offset: number, name: string, Icon: typeof ChevronLeft) => {
    const target = steps[steps.indexOf(step) + offset];
    return (
      <Button
        aria-label={name}
        className="px-2!"
        disabled={target === undefined}
        onClick={() => onChoose(target ?? step)}
      >
        <Icon aria-hidden size={16} />
      </Button>
    );
  };

  return (
    <Card title="A group, ranked by advantage" aside="Click a chart to open its step">
      <div className="flex flex-col gap-3 px-4 pb-4">
        <div className="flex flex-wrap items-end gap-x-3 gap-y-2">
          <div className="flex items-end gap-1">
            <SelectField
              label="Step"
              className="w-24"
              value={step}
              onChange={(event) => onChoose(Number(event.target.value))}
            >
              {steps.map((one) => (
                <option key={one}>{one}</option>
              ))}
            </SelectField>
            {neighbour(-1, "Previous step", ChevronLeft)}
            {neighbour(1, "Next step", ChevronRight)}
          </div>
          <SelectField
            label="Group"
            className="max-w-2xl grow basis-64"
            // Until this step's groups arrive, those in the list are another step's.
            disabled={query.isPlaceholderData && view?.step !== step}
            value={view?.group ?? ""}
            onChange={(event) => onChoose(step, event.target.value)}
          >
            {view?.groups.map((one) => (
              <option key={one.group} value={one.group}>
                {describeGroup(one)}
              </option>
            ))}
          </SelectField>
          <NewStudyLink filter={rolloutFilter(id, step)} className="sm:ml-auto">
            Send this step to a study
          </NewStudyLink>
        </div>
        {query.isError && <ErrorState error={query.error} onRetry={query.refetch} />}
        {query.isPending && <LoadingState what="the group" />}
        {view && <RolloutCards label="Rollouts" answers={view} headingOf={advantageHeading} />}
        <p className="text-muted text-xs">
          GRPO pushes toward the rollouts that beat their group, and away from the others.
          {view?.isAdvantageDerived &&
            " This log has no advantages, so they were worked out from its rewards."}
        </p>
      </div>
    </Card>
  );
}
