import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import { LABEL_TITLES, LabelValue } from "#lib/schema/label.ts";
import { MAX_FEEDBACK_LENGTH, MAX_PRACTICE_ITEMS } from "#lib/schema/study/study.ts";
import { PracticePicker, TraceSummary } from "./practice-picker.tsx";
import type { DraftProps, PracticeDraft } from "./study-draft.ts";

interface PracticeRowProps {
  item: PracticeDraft;
  /** `null` removes it. */
  onChange: (item: PracticeDraft | null) => void;
}

function PracticeRow({ item, onChange }: PracticeRowProps) {
  return (
    <li className="flex flex-col gap-2 rounded-lg border p-3">
      <div className="flex gap-2">
        <TraceSummary trace={item.trace} />
        <Button tone="quiet" aria-label="Remove this practice item" onClick={() => onChange(null)}>
          <X aria-hidden size={16} />
        </Button>
      </div>
      <div className="grid gap-3 sm:grid-cols-[13rem_1fr]">
        <SelectField
          label="Right label"
          required
          value={item.label}
          onChange={(event) => onChange({ ...item, label: LabelValue.parse(event.target.value) })}
        >
          <option value="" disabled>
            Choose
          </option>
          {LabelValue.options.map((label) => (
            <option key={label} value={label}>
              {LABEL_TITLES[label]}
            </option>
          ))}
        </SelectField>
        <InputField
          label="Feedback"
          placeholder="Why that is the label"
          maxLength={MAX_FEEDBACK_LENGTH}
          value={item.feedback}
          onChange={(event) => onChange({ ...item, feedback: event.target.value })}
        />
      </div>
    </li>
  );
}

export function PracticeFields({
  draft: { practice },
  onChange,
  filter,
}: DraftProps & { filter: TraceFilter }) {
  const [isPicking, setIsPicking] = useState(false);
  const replace = (old: PracticeDraft, next: PracticeDraft | null): void =>
    onChange({ practice: practice.flatMap((item) => (item === old ? (next ?? []) : item)) });
  return (
    <Card title="Practice">
      <div className="flex flex-col gap-3 px-4 pb-4">
        <p className="text-muted">
          Optional. Everyone starts with these, and sees the right label and your feedback after
          each try. They are kept out of the sample.
        </p>
        {practice.length > 0 && (
          <ol className="flex flex-col gap-2">
            {practice.map((item) => (
              <PracticeRow
                key={item.trace.id}
                item={item}
                onChange={(next) => replace(item, next)}
              />
            ))}
          </ol>
        )}
        <Button
          className="self-start"
          disabled={practice.length >= MAX_PRACTICE_ITEMS}
          onClick={() => setIsPicking(true)}
        >
          <Plus aria-hidden size={16} />
          Add a practice item
        </Button>
      </div>
      {isPicking && (
        <PracticePicker
          filter={filter}
          chosen={practice.map(({ trace }) => trace.id)}
          onPick={(trace) => {
            onChange({ practice: [...practice, { trace, label: "", feedback: "" }] });
            setIsPicking(false);
          }}
          onClose={() => setIsPicking(false)}
        />
      )}
    </Card>
  );
}
