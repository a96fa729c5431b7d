import clsx from "clsx";
import { useId, useState } from "react";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { type ColumnMap, MappedField, type TableOutline } from "#lib/schema/reading.ts";

const FIELDS: Record<MappedField, { label: string; meaning: string }> = {
  story: { label: "Story", meaning: "Needed, unless a prompt holds it." },
  question: { label: "Question", meaning: "Needed, unless a prompt holds it." },
  prompt: { label: "Prompt", meaning: "Story and question in one text." },
  answer: { label: "True answer", meaning: "To grade against." },
  choices: { label: "Choices", meaning: "The options to pick from." },
  output: { label: "Output", meaning: "The model's text. Without it, this is a dataset." },
  reasoning: { label: "Reasoning", meaning: "Thinking that is kept apart from the output." },
  model: { label: "Model", meaning: "Each model's rows become a run." },
  strategy: { label: "Strategy", meaning: "How the model was asked." },
  run: { label: "Run", meaning: "The run's name." },
  id: { label: "Id", meaning: "Your own id for the row." },
};
const USUAL: MappedField[] = ["story", "question", "prompt", "answer", "output"];
const MAX_SAMPLE_IN_OPTION = 40;

interface FieldRowProps {
  field: MappedField;
  column: string;
  columns: TableOutline["columns"];
  onChange: (column: string) => void;
}

function optionText({ name, samples: [sample] }: TableOutline["columns"][number]): string {
  if (!sample) return name;
  const isLong = sample.length > MAX_SAMPLE_IN_OPTION;
  return `${name}: ${sample.slice(0, MAX_SAMPLE_IN_OPTION)}${isLong ? "…" : ""}`;
}

function FieldRow({ field, column, columns, onChange }: FieldRowProps) {
  const id = useId();
  const { label, meaning } = FIELDS[field];
  const chosen = columns.find(({ name }) => name === column);
  return (
    <>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      <select
        id={id}
        aria-describedby={`${id}-samples`}
        className={clsx(CONTROL_CLASS, "h-8 pointer-coarse:h-10")}
        value={column}
        onChange={({ target }) => onChange(target.value)}
      >
        <option value="">None</option>
        {column !== "" && !chosen && <option>{column}</option>}
        {columns.map((one) => (
          <option key={one.name} value={one.name}>
            {one === chosen ? one.name : optionText(one)}
          </option>
        ))}
      </select>
      <p
        id={`${id}-samples`}
        className={clsx(
          "truncate max-sm:col-start-2 max-sm:mb-1",
          chosen ? "font-serif" : "text-muted text-xs",
        )}
      >
        {chosen ? chosen.samples.join(" · ") : meaning}
      </p>
    </>
  );
}

interface ColumnMappingProps {
  outline: TableOutline;
  /** What the user has chosen. The other fields are as the outline found them. */
  map: ColumnMap;
  onChange: (map: ColumnMap) => void;
}

export function ColumnMapping({ outline, map, onChange }: ColumnMappingProps) {
  const [showsAll, setShowsAll] = useState(false);
  const current = { ...outline.map, ...map };
  const fields = MappedField.options.filter(
    (field) => showsAll || USUAL.includes(field) || current[field] !== undefined,
  );

  /** A column holds one field, so the field that had it gives it up. */
  function choose(field: MappedField, column: string): void {
    const losers = MappedField.options.filter(
      (other) => column !== "" && current[other] === column,
    );
    onChange({
      ...map,
      ...Object.fromEntries(losers.map((other) => [other, ""])),
      [field]: column,
    });
  }

  return (
    <div className="grid grid-cols-[5rem_minmax(0,1fr)] items-center gap-x-3 gap-y-1.5 sm:grid-cols-[5rem_11rem_minmax(0,1fr)]">
      {fields.map((field) => (
        <FieldRow
          key={field}
          field={field}
          column={current[field] ?? ""}
          columns={outline.columns}
          onChange={(column) => choose(field, column)}
        />
      ))}
      {fields.length < MappedField.options.length && (
        <button
          type="button"
          className={clsx(LINK_CLASS, "col-start-2 justify-self-start py-1 text-muted text-xs")}
          onClick={() => setShowsAll(true)}
        >
          More fields
        </button>
      )}
    </div>
  );
}
