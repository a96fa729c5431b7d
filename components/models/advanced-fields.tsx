import type { ChangeEvent, ReactNode, SyntheticEvent } from "react";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { Device, Precision, Sampling } from "#lib/schema/model.ts";
import type { ModelFormProps } from "./model-form.ts";
import { DEVICE_TITLES } from "./model-text.ts";

const DEVICES: Record<Device, string> = { auto: "Automatic", ...DEVICE_TITLES };

/** A browser cannot point at an invalid field that is folded away. */
export function unfold(event: SyntheticEvent<HTMLDetailsElement>): void {
  event.currentTarget.open = true;
}

export function AdvancedFields({
  form,
  onChange,
  children,
  hasOneModel = false,
}: ModelFormProps & { children?: ReactNode; hasOneModel?: boolean }) {
  const runsHere = !form.target?.endpoint;

  function numberField(name: "temperature" | "topP" | "maxTokens" | "seed") {
    return {
      type: "number",
      required: true,
      value: form[name],
      onChange: (event: ChangeEvent<HTMLInputElement>) =>
        onChange({ ...form, [name]: event.target.value }),
    };
  }

  return (
    <details onInvalidCapture={unfold} className="@container">
      <summary className="w-fit py-1 text-muted hover:text-ink">Sampling and device</summary>
      <div className="mt-2 grid grid-cols-2 gap-3 @lg:grid-cols-3 @4xl:grid-cols-6">
        <InputField
          label="Temperature"
          hint="0 takes the likeliest token."
          min={0}
          max={Sampling.shape.temperature.unwrap().maxValue ?? undefined}
          step="any"
          {...numberField("temperature")}
        />
        <InputField
          label="Top-p"
          hint="Below 1, drops rare tokens."
          min={0.01}
          max={1}
          step="any"
          {...numberField("topP")}
        />
        <InputField
          label="Max tokens"
          hint="Longer outputs are cut off."
          min={1}
          max={Sampling.shape.maxTokens.unwrap().maxValue ?? undefined}
          {...numberField("maxTokens")}
        />
        {children}
        <InputField
          label="Seed"
          hint="Makes sampling repeatable."
          min={0}
          {...numberField("seed")}
        />
        {runsHere && (
          <SelectField
            label="Device"
            hint={`WebGPU falls back to ${form.inBrowser || hasOneModel ? "WASM" : "CPU"}.`}
            value={form.device}
            onChange={(event) => onChange({ ...form, device: Device.parse(event.target.value) })}
          >
            {Device.options.map((device) => (
              <option key={device} value={device}>
                {DEVICES[device]}
              </option>
            ))}
          </SelectField>
        )}
        {runsHere && !hasOneModel && (
          <SelectField
            label="Precision"
            hint="q4 is smallest, fp32 exact."
            value={form.precision ?? ""}
            onChange={(event) =>
              onChange({
                ...form,
                precision: Precision.safeParse(event.target.value).data ?? null,
              })
            }
          >
            <option value="">Automatic</option>
            {Precision.options.map((precision) => (
              <option key={precision}>{precision}</option>
            ))}
          </SelectField>
        )}
      </div>
    </details>
  );
}
