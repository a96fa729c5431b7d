import { InputField, SelectField } from "#components/ui/field.tsx";
import type { Dataset } from "#lib/schema/dataset.ts";
import { countOf } from "#lib/text/wording.ts";

interface DatasetFieldsProps {
  datasets: Dataset[];
  datasetId: string | undefined;
  onDatasetChange: (id: string) => void;
  /** As typed. Empty is every question. */
  limit: string;
  onLimitChange: (limit: string) => void;
}

/** Which questions a model is to answer. */
export function DatasetFields({
  datasets,
  datasetId,
  onDatasetChange,
  limit,
  onLimitChange,
}: DatasetFieldsProps) {
  return (
    <div className="grid grid-cols-[1fr_8rem] gap-3">
      <SelectField
        label="Dataset"
        value={datasetId}
        onChange={(event) => onDatasetChange(event.target.value)}
      >
        {datasets.map((dataset) => (
          <option key={dataset.id} value={dataset.id}>
            {dataset.name} ({countOf(dataset.items, "question")})
          </option>
        ))}
      </SelectField>
      <InputField
        label="Limit"
        type="number"
        min={1}
        placeholder="All questions"
        value={limit}
        onChange={(event) => onLimitChange(event.target.value)}
      />
    </div>
  );
}
