import { useEffect, useEffectEvent } from "react";

const TAKES_KEYS = "input:not([type=checkbox]), textarea, select, [role=dialog]";

/** A handler returns `false` to leave the key to the browser. */
export type KeyHandlers = Record<string, ((event: KeyboardEvent) => unknown) | undefined>;

/**
 * Single-key shortcuts, by the character typed, so that they hold on layouts where a digit needs
 * Shift. They rest while the user types, in a dialog, and with Ctrl, Cmd or Alt.
 */
export function useKeys(handlers: KeyHandlers): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (event.isComposing || targetIsIn(event, TAKES_KEYS)) return;
    const handler = handlers[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (handler && handler(event) !== false) event.preventDefault();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}

export function targetIsIn(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}
