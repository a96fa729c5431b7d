import { Card } from "#components/ui/card.tsx";
import { SelectField } from "#components/ui/field.tsx";
import { ErrorState } from "#components/ui/states.tsx";
import type { Curves, ShownRollout } from "#lib/schema/training/training-views.ts";
import { RolloutCards } from "./rollout-cards.tsx";
import { useSteadyQuery } from "./use-training.ts";

const CHANGES = { learnt: "Better by the end", lost: "Worse by the end", same: "Unchanged" };

function stepHeading({ step }: ShownRollout): string {
  return `Step ${step}`;
}

interface FollowCardProps {
  curves: Curves;
  trace: string | null;
  onChoose: (trace: string) => void;
}

export function FollowCard({
  curves: { id, training, validations },
  trace,
  onChoose,
}: FollowCardProps) {
  const query = useSteadyQuery(["follow", id, trace, validations.length], (figures) =>
    figures.followQuestion(id, trace),
  );
  if (query.isError) return <ErrorState error={query.error} onRetry={query.refetch} />;
  if (!query.data) return null;
  const { questions, chosen } = query.data;
  const nothing = training
    ? "Held-out questions can be followed here once they have been answered twice."
    : "This log asks no question at two steps.";

  return (
    <Card title="One question across checkpoints">
      <div className="flex flex-col gap-3 px-4 pb-4">
        {questions.length > 0 && (
          <SelectField
            label={training ? "Held-out question" : "Question"}
            className="max-w-2xl"
            value={questions.find(({ isChosen }) => isChosen)?.trace ?? ""}
            onChange={(event) => onChoose(event.target.value)}
          >
            {Object.entries(CHANGES).map(([change, title]) => {
              const own = questions.filter((question) => question.change === change);
              if (own.length === 0) return null;
              return (
                <optgroup key={change} label={`${title} (${own.length})`}>
                  {own.map((question) => (
                    <option key={question.trace} value={question.trace}>
                      {question.question}
                    </option>
                  ))}
                </optgroup>
              );
            })}
          </SelectField>
        )}
        {chosen ? (
          <RolloutCards label="Answers by step" answers={chosen} headingOf={stepHeading} />
        ) : (
          <p className="text-muted">{nothing}</p>
        )}
      </div>
    </Card>
  );
}
