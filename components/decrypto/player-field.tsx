import { ModelFields } from "#components/models/model-fields.tsx";
import { DEFAULT_MODEL_FORM, type ModelForm } from "#components/models/model-form.ts";
import { SelectField } from "#components/ui/field.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Dataset } from "#lib/schema/dataset.ts";

export interface Seat {
  /** `model`, `embedding`, or the id of a dataset of recorded games. */
  taker: string;
  form: ModelForm;
}

export const BASELINE_SEAT: Seat = { taker: "embedding", form: DEFAULT_MODEL_FORM };

interface PlayerFieldProps {
  workbench: Workbench;
  label: string;
  hint: string;
  recorded?: Dataset[];
  seat: Seat;
  onChange: (seat: Seat) => void;
}

export function PlayerField({
  workbench,
  label,
  hint,
  recorded,
  seat,
  onChange,
}: PlayerFieldProps) {
  return (
    <fieldset aria-label={label} className="flex min-w-0 flex-col gap-3 rounded-xl bg-page p-3">
      <SelectField
        label={label}
        hint={hint}
        value={seat.taker}
        onChange={(event) => onChange({ ...seat, taker: event.target.value })}
      >
        <option value="embedding">Word-embedding baseline</option>
        <option value="model">A language model</option>
        {recorded?.map(({ id, name }) => (
          <option key={id} value={id}>
            Recorded hints: {name}
          </option>
        ))}
      </SelectField>
      {seat.taker === "model" && (
        <ModelFields
          workbench={workbench}
          form={seat.form}
          onChange={(form) => onChange({ ...seat, form })}
        />
      )}
    </fieldset>
  );
}
