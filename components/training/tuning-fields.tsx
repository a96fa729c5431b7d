import { InputField } from "#components/ui/field.tsx";
import {
  BATCHES,
  LEARNING_RATES,
  type Method,
  TrainingRequest,
} from "#lib/schema/training/training.ts";

const { shape } = TrainingRequest;

const FIELDS = {
  batch: { label: "Questions a step", min: 1 },
  group: { label: "Rollouts a question", min: 2, isForGrpo: true },
  learningRate: { label: "Learning rate", min: 0, step: "any" },
  loraRank: { label: "LoRA rank", min: 0, hint: "0 trains all the weights." },
  temperature: { label: "Temperature", min: 0, step: "any", isForGrpo: true },
  kl: { label: "KL weight", min: 0, step: "any", isForGrpo: true },
  maxTokens: { label: "Max tokens", min: 1 },
  validationItems: { label: "Held-out questions", min: 1 },
  validateEvery: { label: "Steps between validations", min: 1 },
  seed: { label: "Seed", min: 0 },
} as const;

type Name = keyof typeof FIELDS;
/** As typed. What is left empty takes its default. */
export type Tuning = Partial<Record<Name, string>>;

function namesFor(method: Method): Name[] {
  const names = Object.keys(FIELDS) as Name[];
  return names.filter((name) => method === "grpo" || !("isForGrpo" in FIELDS[name]));
}

export function tuningRequest(tuning: Tuning, method: Method): Partial<Record<Name, number>> {
  const given = namesFor(method).filter((name) => tuning[name]);
  return Object.fromEntries(given.map((name) => [name, Number(tuning[name])]));
}

function defaultOf(name: Name, method: Method, { loraRank }: Tuning): number {
  if (name === "batch") return BATCHES[method];
  if (name === "learningRate") return LEARNING_RATES[method][loraRank === "0" ? "full" : "lora"];
  return shape[name].parse(undefined);
}

interface TuningFieldsProps {
  method: Method;
  tuning: Tuning;
  onChange: (tuning: Tuning) => void;
}

export function TuningFields({ method, tuning, onChange }: TuningFieldsProps) {
  return namesFor(method).map((name) => {
    const { isForGrpo: _isForGrpo, ...field } = { isForGrpo: false, ...FIELDS[name] };
    return (
      <InputField
        key={name}
        type="number"
        {...field}
        placeholder={String(defaultOf(name, method, tuning))}
        value={tuning[name] ?? ""}
        onChange={(event) => onChange({ ...tuning, [name]: event.target.value })}
      />
    );
  });
}
