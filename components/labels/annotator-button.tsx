import { UserRound } from "lucide-react";
import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { InputField } from "#components/ui/field.tsx";
import { AnnotatorName } from "#lib/schema/label.ts";
import type { Annotator } from "./use-annotator.ts";

export function AnnotatorButton({ annotator }: { annotator: Annotator }) {
  const [draft, setDraft] = useState<string | null>(null);
  const parsed = AnnotatorName.safeParse(draft);

  return (
    <>
      <button
        type="button"
        title="Change your name"
        onClick={() => setDraft(annotator.name ?? "")}
        className="flex h-8 min-w-0 items-center gap-1.5 rounded-lg px-1.5 font-semibold hover:bg-sunken"
      >
        <UserRound aria-hidden className="size-4 shrink-0 text-muted" />
        {annotator.name !== null && <span className="sr-only">Labelling as </span>}
        <span className="max-w-32 truncate">{annotator.name ?? "Give your name"}</span>
      </button>
      {draft !== null && (
        <Dialog
          title="Who is labelling?"
          description="New labels carry this name, and this browser remembers it. Labels that you have made keep the name that they were made under."
          onClose={() => setDraft(null)}
        >
          <form
            className="flex items-end gap-2"
            onSubmit={(event) => {
              event.preventDefault();
              if (!parsed.success) return;
              annotator.rename(parsed.data);
              setDraft(null);
            }}
          >
            <InputField
              label="Your name"
              className="flex-1"
              maxLength={AnnotatorName.maxLength ?? undefined}
              value={draft}
              onChange={({ target }) => setDraft(target.value)}
            />
            <Button type="submit" tone="primary" disabled={!parsed.success}>
              Use this name
            </Button>
          </form>
        </Dialog>
      )}
    </>
  );
}
