import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import type { ReadingChange, UploadedFile } from "#lib/schema/files/upload.ts";
import type { ReadingOptions, Remedy, TableOutline } from "#lib/schema/reading.ts";
import { countOf } from "#lib/text/wording.ts";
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

function mapKey({ map = {} }: ReadingOptions): string {
  return JSON.stringify(Object.entries(map).sort());
}

/** What its refusals have asked for, and the sheet wherever there is more than one. */
function choicesOf({ remedies }: UploadedFile, outline: TableOutline | null): Remedy[] {
  const sheets = outline?.sheets ?? [];
  if (sheets.length < 2 || remedies.some(({ option }) => option === "sheet")) return remedies;
  return [...remedies, { option: "sheet", candidates: sheets }];
}

export function ReadingControls({ file, outline, alike, onOptions }: ReadingControlsProps) {
  // Ahead of the server's copy, which follows once the file has been read again.
  const [options, setOptions] = useState(file.options);
  const key = mapKey(options);
  const others = alike.filter((other) => mapKey(other.options) !== key);

  function change(changed: ReadingOptions): void {
    const next = { ...options, ...changed };
    setOptions(next);
    onOptions({ files: [file.id], options: next });
  }

  function nameModel(text: string): void {
    const model = text.trim() || undefined;
    if (model !== options.model) change({ model });
  }

  /** Only the columns: a sheet, an encoding and a model are each file's own. */
  function applyToOthers(): void {
    const next = others.map(({ id, options: own }) => ({ id, own: { ...own, map: options.map } }));
    for (const same of new Set(next.map(({ own }) => JSON.stringify(own)))) {
      const files = next.filter(({ own }) => JSON.stringify(own) === same).map(({ id }) => id);
      onOptions({ files, options: JSON.parse(same) });
    }
  }

  const mayLackHeader =
    outline?.sheets !== undefined || file.remedies.some(({ option }) => option === "headerless");

  return (
    <div className="flex flex-col gap-3">
      {choicesOf(file, outline).map(
        ({ option, candidates }) =>
          option !== "map" &&
          option !== "headerless" && (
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
      {mayLackHeader && (
        <label className="flex items-center gap-2 text-xs">
          <input
            type="checkbox"
            className="size-4 accent-accent"
            checked={options.headerless ?? false}
            onChange={({ target }) =>
              change({ headerless: target.checked || undefined, map: undefined })
            }
          />
          No header: the first row is a record
        </label>
      )}
      {outline && (
        <ColumnMapping
          outline={outline}
          map={options.map ?? {}}
          onChange={(map) => change({ map })}
        />
      )}
      {(outline || file.preview?.kind === "run") && (
        <div className="flex flex-wrap items-end justify-between gap-3">
          <InputField
            label="Model, where the file names none"
            className="w-full sm:w-64"
            maxLength={200}
            defaultValue={options.model}
            onBlur={({ target }) => nameModel(target.value)}
            onKeyDown={({ key, currentTarget }) =>
              key === "Enter" && nameModel(currentTarget.value)
            }
          />
          {others.length > 0 && key !== mapKey({}) && (
            <Button onClick={applyToOthers}>
              Apply to {countOf(others.length, "file")} with the same columns
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
