import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ChangeEvent, type SyntheticEvent, useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { InputField } from "#components/ui/field.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { parseRequest } from "#lib/schema/errors.ts";
import { Endpoint, type ModelCatalogue } from "#lib/schema/model.ts";
import { MODELS_QUERY, useModels } from "./use-models.ts";

const BLANK = { name: "", url: "", keyVariable: "" };
type Fields = typeof BLANK;

const PRESETS: Record<string, Fields> = {
  Ollama: { name: "ollama", url: "http://127.0.0.1:11434/v1", keyVariable: "" },
  vLLM: { name: "vllm", url: "http://127.0.0.1:8000/v1", keyVariable: "" },
  "llama.cpp": { name: "llama.cpp", url: "http://127.0.0.1:8080/v1", keyVariable: "" },
  OpenAI: { name: "openai", url: "https://api.openai.com/v1", keyVariable: "OPENAI_API_KEY" },
};

type SavedEndpoint = ModelCatalogue["endpoints"][number];

function KeyState({ endpoint: { keyVariable, keyIsSet } }: { endpoint: SavedEndpoint }) {
  if (keyVariable === null) return <p className="text-muted text-xs">Sends no key.</p>;
  if (keyIsSet) return <p className="text-good text-xs">{keyVariable} is set.</p>;
  return (
    <p className="text-warn text-xs">{keyVariable} is not set. Set it, then restart tomscope.</p>
  );
}

interface EndpointsProps {
  workbench: Workbench;
  onSaved: (name: string) => void;
  onRemoved: (name: string) => void;
  onClose: () => void;
}

function SavedEndpoints({ workbench, onRemoved }: Pick<EndpointsProps, "workbench" | "onRemoved">) {
  const queryClient = useQueryClient();
  const endpoints = useModels(workbench).data?.endpoints ?? [];
  const remove = useMutation({
    mutationFn: (name: string) => workbench.deleteEndpoint(name),
    onSuccess: (_, name) => {
      onRemoved(name);
      return queryClient.invalidateQueries(MODELS_QUERY);
    },
  });
  if (endpoints.length === 0) return null;
  return (
    <div className="mb-5 flex flex-col gap-2">
      <ul aria-label="Saved endpoints" className="divide-y rounded-lg border">
        {endpoints.map((endpoint) => (
          <li key={endpoint.name} className="flex items-center gap-3 px-3 py-2">
            <div className="wrap-anywhere grow">
              <span className="font-semibold">{endpoint.name}</span>{" "}
              <span className="text-muted">{endpoint.url}</span>
              <KeyState endpoint={endpoint} />
            </div>
            <Button
              tone="quiet"
              aria-label={`Remove ${endpoint.name}`}
              onClick={() => remove.mutate(endpoint.name)}
            >
              Remove
            </Button>
          </li>
        ))}
      </ul>
      {remove.error && <Problem>{remove.error.message}</Problem>}
    </div>
  );
}

function EndpointForm({ workbench, onSaved, onClose }: Omit<EndpointsProps, "onRemoved">) {
  const queryClient = useQueryClient();
  const saved = useModels(workbench).data?.endpoints ?? [];
  const [fields, setFields] = useState(BLANK);
  const save = useMutation({
    // Checked here too, so that a key pasted by mistake never leaves the page.
    mutationFn: async () =>
      workbench.putEndpoint(
        parseRequest(Endpoint, { ...fields, keyVariable: fields.keyVariable || null }),
      ),
    onSuccess: async ({ name }) => {
      await queryClient.invalidateQueries(MODELS_QUERY);
      setFields(BLANK);
      onSaved(name);
    },
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    // React would pass the event on to the form that opened this dialog.
    event.stopPropagation();
    save.mutate();
  }

  function field(name: keyof Fields) {
    return {
      value: fields[name],
      spellCheck: false,
      autoComplete: "off",
      onChange: (event: ChangeEvent<HTMLInputElement>) =>
        setFields({ ...fields, [name]: event.target.value.trim() }),
    };
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-1.5">
        <span className="mr-1 text-muted">Fill in for</span>
        {Object.entries(PRESETS).map(([title, preset]) => (
          <Button key={title} onClick={() => setFields(preset)}>
            {title}
          </Button>
        ))}
      </div>
      <div className="grid gap-3 sm:grid-cols-[10rem_1fr]">
        <InputField label="Name" required {...field("name")} />
        <InputField label="Address" hint="Usually ends in /v1." required {...field("url")} />
      </div>
      <InputField
        label="Environment variable that holds the key"
        hint="Its name, never the key. The server reads the key and does not store it. Leave empty if none is needed."
        {...field("keyVariable")}
      />
      {save.error && <Problem>{save.error.message}</Problem>}
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>Done</Button>
        <Button type="submit" tone="primary" disabled={save.isPending}>
          {saved.some(({ name }) => name === fields.name) ? "Replace endpoint" : "Add endpoint"}
        </Button>
      </div>
    </form>
  );
}

export function EndpointsDialog({ onRemoved, ...props }: EndpointsProps) {
  return (
    <Dialog
      title="Endpoints"
      description="Servers that speak OpenAI's chat API. Stories and questions are sent to the one you choose."
      onClose={props.onClose}
    >
      <SavedEndpoints workbench={props.workbench} onRemoved={onRemoved} />
      <EndpointForm {...props} />
    </Dialog>
  );
}
