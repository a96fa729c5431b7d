import { useId, useState } from "react";
import { STRATEGIES } from "#lib/strategies/registry.ts";
import { ChoiceRow } from "./choice-row.tsx";
import type { ModelFormProps } from "./model-form.ts";

interface StrategyFieldProps extends ModelFormProps {
  /** The names to offer, where not all apply. */
  only?: readonly string[];
}

export function StrategyField({ form, onChange, only }: StrategyFieldProps) {
  const [showsAll, setShowsAll] = useState(false);
  const fitting = STRATEGIES.filter(({ name }) => only?.includes(name) ?? true);
  const offered = fitting.filter(
    ({ name, isHybrid }) => showsAll || !isHybrid || name === form.strategy,
  );
  const group = useId();
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-xs">Strategy: how the model is asked</legend>
      <div className="divide-y overflow-hidden rounded-lg border border-line-strong">
        {offered.map(({ name, title, description }) => (
          <ChoiceRow
            key={name}
            type="radio"
            name={group}
            title={title}
            note={description}
            checked={form.strategy === name}
            onChange={() => onChange({ ...form, strategy: name })}
          />
        ))}
      </div>
      {offered.length < fitting.length && (
        <button
          type="button"
          className="mt-1 py-1 text-muted text-xs hover:text-ink hover:underline"
          onClick={() => setShowsAll(true)}
        >
          More: strategies in which code answers
        </button>
      )}
    </fieldset>
  );
}
