import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { countOf } from "#components/ui/format.ts";
import type { ReadingOptions, TableOutline } from "#lib/schema/reading.ts";
import type { ReadingChange, UploadedFile } from "#lib/schema/upload.ts";
import { ColumnMapping } from "./column-mapping.tsx";

const LABELS = { encoding: "Encoding", sheet: "Sheet", delimiter: "Cells are divided by" };
const DELIMITERS = new Map([
  [",", "Commas"],
  [";", "Semicolons"],
  ["\t", "Tabs"],
  ["tab", "Tabs"],
  ["|", "Vertical bars"],
]);

interface ReadingControlsProps {
  file: UploadedFile;
  outline: TableOutline | null;
  /** The other waiting files that have the same columns. */
  alike: UploadedFile[];
  onOptions: (change: ReadingChange) => void;
}

/** The same for options that read a table alike. The model is each file's own. */
function layoutKey({ map = {}, sheet, delimiter, encoding }: ReadingOptions): string {
  return JSON.stringify([Object.entries(map).sort(), sheet, delimiter, encoding]);
}

export function ReadingControls({ file, outline, alike, onOptions }: ReadingControlsProps) {
  // Ahead of the server's copy, which follows once the file has been read again.
  const [options, setOptions] = useState(file.options);
  const key = layoutKey(options);
  const others = alike.filter((other) => layoutKey(other.options) !== key);

  function change(changed: ReadingOptions): void {
    const next = { ...options, ...changed };
    setOptions(next);
    onOptions({ files: [file.id], options: next });
  }

  function nameModel(text: string): void {
    const model = text.trim() || undefined;
    if (model !== options.model) change({ model });
  }

  function applyToOthers(): void {
    for (const model of new Set(others.map((other) => other.options.model))) {
      const files = others.filter((other) => other.options.model === model).map(({ id }) => id);
      onOptions({ files, options: { ...options, model } });
    }
  }

  return (
    <div className="flex flex-col gap-3">
      {file.remedies.map(
        ({ option, candidates }) =>
          option !== "map" && (
            <SelectField
              key={option}
              label={LABELS[option]}
              className="sm:w-64"
              value={options[option] ?? ""}
              // Another sheet or delimiter brings other columns.
              onChange={({ target }) =>
                change({ [option]: target.value || undefined, map: undefined })
              }
            >
              <option value="">Choose…</option>
              {candidates.map((value) => (
                <option key={value} value={value}>
                  {(option === "delimiter" && DELIMITERS.get(value)) || value}
                </option>
              ))}
            </SelectField>
          ),
      )}
      {outline && (
        <>
          <ColumnMapping
            outline={outline}
            map={options.map ?? {}}
            onChange={(map) => change({ map })}
          />
          <div className="flex flex-wrap items-end justify-between gap-3">
            <InputField
              label="Model, where no column names it"
              className="w-full sm:w-64"
              maxLength={200}
              defaultValue={options.model}
              onBlur={({ target }) => nameModel(target.value)}
              onKeyDown={({ key, currentTarget }) =>
                key === "Enter" && nameModel(currentTarget.value)
              }
            />
            {others.length > 0 && key !== layoutKey({}) && (
              <Button onClick={applyToOthers}>
                Apply to {countOf(others.length, "file")} with the same columns
              </Button>
            )}
          </div>
        </>
      )}
    </div>
  );
}
