import clsx from "clsx";
import { Check, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import { nounOf, type SaveState, saveStateOf } from "#lib/client/label-outbox.ts";
import { countOf } from "#lib/text/wording.ts";
import { useOutbox } from "./use-outbox.ts";

export const SAVE_WORDS: Record<SaveState, string> = {
  saved: "saved",
  saving: "saving",
  unsaved: "not saved",
};

const ICONS: Record<SaveState, LucideIcon> = {
  saved: Check,
  saving: LoaderCircle,
  unsaved: TriangleAlert,
};

const COLOURS: Record<SaveState, string> = {
  saved: "text-good",
  saving: "text-muted",
  unsaved: "font-medium text-warn",
};

export function SaveIcon({ state }: { state: SaveState }) {
  const Icon = ICONS[state];
  const spin = state === "saving" && "motion-safe:animate-spin";
  return <Icon aria-hidden strokeWidth={2.5} className={clsx("size-3.5 shrink-0", spin)} />;
}

/** Speaks for every trace, not only the one in view. */
export function SaveStatus({ of = "labels" }: { of?: "labels" | "rulings" }) {
  const { pending, trouble } = useOutbox();
  const state = saveStateOf(pending, trouble);
  const traces = new Set(pending.map(({ traceId }) => traceId)).size;
  const words: Record<SaveState, string> = {
    saved: `All ${of} saved`,
    saving: "Saving…",
    unsaved: `${countOf(traces, nounOf(pending))} not saved`,
  };

  return (
    <p
      role="status"
      // It changes twice for every label, and a failure has an alert of its own.
      aria-live="off"
      className={clsx(
        "relative flex items-center justify-end sm:min-w-30 gap-1.5 whitespace-nowrap text-[0.8125rem]",
        COLOURS[state],
      )}
    >
      <SaveIcon state={state} />
      <span className={clsx(state !== "unsaved" && "max-sm:sr-only")}>{words[state]}</span>
    </p>
  );
}
