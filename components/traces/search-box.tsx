import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useParam } from "#components/providers/navigation.tsx";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { useKeys } from "#components/ui/use-keys.ts";

const TYPING_PAUSE_MS = 200;

export function SearchBox({ q, onSearch }: { q: string; onSearch: (q: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  /** What has been typed and not yet searched for. */
  const [draft, setDraft] = useState<string | null>(null);
  const [focus, setFocus] = useParam("focus");

  function search(): void {
    if (draft !== null) onSearch(draft);
    setDraft(null);
  }

  // The box is on the page before its code is, and may have been typed in.
  useLayoutEffect(() => {
    const box = input.current;
    if (box && box.value !== box.defaultValue) setDraft(box.value);
  }, []);

  const searchAfterPause = useEffectEvent(search);
  useEffect(() => {
    if (draft === null) return;
    const timer = setTimeout(() => searchAfterPause(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  const takeFocus = useEffectEvent(() => {
    input.current?.focus();
    setFocus(null);
  });
  useEffect(() => {
    if (focus === "search") takeFocus();
  }, [focus]);

  useKeys({ "/": () => input.current?.focus() });

  return (
    <search className="relative min-w-0 flex-1">
      <Search
        aria-hidden
        className="pointer-events-none absolute top-1/2 left-3 size-4 -translate-y-1/2 text-muted"
      />
      <input
        ref={input}
        type="search"
        aria-label="Search traces"
        placeholder="Search stories and outputs"
        title="Every word must occur. Put a phrase in quotes."
        maxLength={500}
        value={draft ?? q}
        onChange={({ target }) => setDraft(target.value)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          if (event.key !== "Enter" && event.key !== "Escape") return;
          // Hands the keyboard back to the list.
          event.preventDefault();
          search();
          event.currentTarget.blur();
        }}
        className={`${CONTROL_CLASS} h-9 pointer-coarse:h-10 w-full text-ellipsis pl-9!`}
      />
    </search>
  );
}
