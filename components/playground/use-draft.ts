import { useState } from "react";
import { z } from "zod";
import { recall, remember } from "#components/labels/browser-memory.ts";
import { DEFAULT_MODEL_FORM, ModelForm } from "#components/models/model-form.ts";

const STORAGE_KEY = "tomscope.playground";

const Draft = z.object({
  story: z.string(),
  question: z.string(),
  answer: z.string(),
  form: ModelForm,
});
export type Draft = z.infer<typeof Draft>;

const EXAMPLE = {
  story: [
    "Noor and Felix entered the workshop.",
    "Noor put the compass in the toolbox.",
    "Noor left the workshop.",
    "Felix moved the compass to the crate.",
    "Noor came back to the workshop.",
  ].join("\n"),
  question: "Where will Noor look for the compass?",
  answer: "toolbox",
};

function loadDraft(): Draft {
  try {
    return Draft.parse(JSON.parse(recall(STORAGE_KEY) ?? "null"));
  } catch {
    return { ...EXAMPLE, form: DEFAULT_MODEL_FORM };
  }
}

/** What is typed in the playground, kept in this browser. */
export function useDraft(): [Draft, (change: Partial<Draft>) => void] {
  const [draft, setDraft] = useState(loadDraft);

  function edit(change: Partial<Draft>): void {
    const next = { ...draft, ...change };
    setDraft(next);
    remember(STORAGE_KEY, JSON.stringify(next));
  }

  return [draft, edit];
}
