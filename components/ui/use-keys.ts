import { useEffect, useEffectEvent } from "react";

const TAKES_KEYS = "input:not([type=checkbox]), textarea, select, [role=dialog]";

const PAGE_KEYS = ["PageDown", "PageUp"];

/** A handler returns `false` to leave the key to the browser. */
export type KeyHandlers = Record<string, ((event: KeyboardEvent) => unknown) | undefined>;

/**
 * Single-key shortcuts, by the character typed, so that they hold on layouts where a digit needs
 * Shift. They rest while the user types, in a dialog, and with Ctrl, Cmd or Alt.
 * With `comesFirst`, a focused control cannot keep a key from them, and no field keeps a page key.
 */
export function useKeys(handlers: KeyHandlers, { comesFirst = false } = {}): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const isAlwaysOurs = comesFirst && PAGE_KEYS.includes(event.key);
    if (event.isComposing || (targetIsIn(event, TAKES_KEYS) && !isAlwaysOurs)) return;
    const handler = handlers[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!handler || handler(event) === false) return;
    event.preventDefault();
    if (comesFirst) event.stopPropagation();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener("keydown", listener, { capture: comesFirst });
    return () => window.removeEventListener("keydown", listener, { capture: comesFirst });
  }, [comesFirst]);
}

export function targetIsIn(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}
