import { Eye, EyeOff } from "lucide-react";
import { useSyncExternalStore } from "react";
import { Button, SMALL_BUTTON } from "#components/ui/button.tsx";
import { recall, remember } from "./browser-memory.ts";

const STORAGE_KEY = "tomscope.checker";

const listeners = new Set<() => void>();
let isShown: boolean | undefined;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function read(): boolean {
  isShown ??= recall(STORAGE_KEY) !== "hidden";
  return isShown;
}

function write(shown: boolean): void {
  isShown = shown;
  remember(STORAGE_KEY, shown ? null : "hidden");
  for (const listener of listeners) listener();
}

/** Whether this browser shows the checker's marks and verdicts, which could sway a label. */
export function useShowsChecks(): [boolean, (shown: boolean) => void] {
  return [useSyncExternalStore(subscribe, read, () => false), write];
}

export function ChecksToggle() {
  const [showsChecks, setShowsChecks] = useShowsChecks();
  const Icon = showsChecks ? EyeOff : Eye;
  return (
    <Button
      tone="quiet"
      className={SMALL_BUTTON}
      title="Label without being swayed by the checker's marks and verdicts"
      onClick={() => setShowsChecks(!showsChecks)}
    >
      <Icon aria-hidden className="size-3.5" />
      {showsChecks ? "Hide checker" : "Show checker"}
    </Button>
  );
}
