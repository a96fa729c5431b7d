import { ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { ModelSuggestion } from "#lib/schema/model.ts";
import { EndpointsDialog } from "./endpoints-dialog.tsx";
import { type ModelFormProps, type Target, targetOf } from "./model-form.ts";
import { useModels } from "./use-models.ts";

/** Level with the control of a labelled field beside it. */
const BESIDE_FIELD = "mt-5";
/** No endpoint can have this name. */
const BROWSER = "(browser)";

interface SuggestionsProps {
  suggestions: ModelSuggestion[];
  onChoose: (target: Target) => void;
}

function Suggestions({ suggestions, onChoose }: SuggestionsProps) {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger asChild>
        <Button aria-label="Suggestions" className={BESIDE_FIELD}>
          <ChevronDown aria-hidden size={16} className="-mx-1" />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-popper-available-height) max-w-[min(30rem,95vw)] overflow-y-auto rounded-lg border bg-card p-1 shadow-xl"
        >
          {suggestions.map(({ model, endpoint, note }) => (
            <DropdownMenu.Item
              key={`${endpoint}/${model}`}
              onSelect={() => onChoose({ model, endpoint })}
              className="cursor-pointer rounded-md px-3 py-1.5 outline-none data-highlighted:bg-accent-soft"
            >
              <p className="wrap-anywhere font-medium">
                {model}
                {endpoint && <span className="font-normal"> on {endpoint}</span>}
              </p>
              <p className="text-muted text-xs">{note}</p>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function hintFor({ model, endpoint }: Target, suggestions: ModelSuggestion[]): string {
  if (endpoint !== null) return `The name under which ${endpoint} serves the model.`;
  const known = suggestions.find((entry) => entry.endpoint === null && entry.model === model);
  return known?.note ?? "Any Hugging Face id or local folder with ONNX weights.";
}

/** Which model, and whether it runs here or behind an endpoint. */
export function ModelFields({
  workbench,
  form,
  onChange,
  offersBrowser = false,
}: ModelFormProps & { workbench: Workbench; offersBrowser?: boolean }) {
  const catalogue = useModels(workbench).data;
  const [isEditing, setEditing] = useState(false);
  const suggestions = catalogue?.suggestions ?? [];
  const target = targetOf(form, catalogue);
  const saved = catalogue?.endpoints.map((endpoint) => endpoint.name) ?? [];
  // A draft may name an endpoint that has since been removed. Say so rather than show another.
  const endpoints = new Set(target.endpoint === null ? saved : [...saved, target.endpoint]);

  /** A default that arrives late must not land in front of what is being typed. */
  function keepWhatIsShown(): void {
    if (!catalogue) onChange({ ...form, target });
  }

  function chooseEndpoint(endpoint: string | null): void {
    const model = suggestions.find((entry) => entry.endpoint === endpoint)?.model ?? "";
    onChange({ ...form, inBrowser: false, target: { endpoint, model } });
  }

  /** The server and the browser run the same models, so the one that is named stays. */
  function choosePlace(place: string): void {
    if (place !== "" && place !== BROWSER) {
      chooseEndpoint(place);
      return;
    }
    const local = suggestions.find(({ endpoint }) => endpoint === null)?.model ?? "";
    const model = target.endpoint === null ? target.model : local;
    onChange({ ...form, inBrowser: place === BROWSER, target: { endpoint: null, model } });
  }

  return (
    <div className="flex flex-col gap-3">
      <div className="flex gap-1.5">
        <SelectField
          label="Runs on"
          className="grow"
          value={target.endpoint ?? (form.inBrowser ? BROWSER : "")}
          onChange={(event) => choosePlace(event.target.value)}
        >
          <option value="">This server (ONNX)</option>
          {offersBrowser && <option value={BROWSER}>This browser (WebGPU or WASM)</option>}
          {[...endpoints].map((name) => (
            <option key={name} value={name}>
              {catalogue && !saved.includes(name) ? `${name} (removed)` : name}
            </option>
          ))}
        </SelectField>
        <Button className={BESIDE_FIELD} onClick={() => setEditing(true)}>
          Endpoints…
        </Button>
      </div>
      <div className="flex gap-1.5">
        <InputField
          label="Model"
          onFocus={keepWhatIsShown}
          className="grow"
          hint={hintFor(target, suggestions)}
          required
          spellCheck={false}
          autoCapitalize="off"
          value={target.model}
          onChange={(event) =>
            onChange({ ...form, target: { endpoint: target.endpoint, model: event.target.value } })
          }
        />
        {suggestions.length > 0 && (
          <Suggestions
            suggestions={suggestions}
            onChoose={(chosen) => onChange({ ...form, target: chosen })}
          />
        )}
      </div>
      {isEditing && (
        <EndpointsDialog
          workbench={workbench}
          onSaved={chooseEndpoint}
          onRemoved={(name) => name === target.endpoint && chooseEndpoint(null)}
          onClose={() => setEditing(false)}
        />
      )}
    </div>
  );
}
