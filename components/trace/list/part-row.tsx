import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";

const MARGIN = "min-w-6 shrink-0 text-right font-sans text-muted text-xs tabular-nums";

/** One pane's share of what the reader has chosen. */
export interface Selection {
  chosen: number | null;
  /** The partners of what is chosen in another pane, in order. */
  lit: number[];
  onChoose: (index: number) => void;
}

interface PartRowProps {
  /** What a screen reader calls it. */
  name: string;
  index: number;
  /** What stands in the margin. */
  marker: ReactNode;
  selection: Selection | undefined;
  className: string;
  children: ReactNode;
}

/** A sentence, a rule or a step. A solid bar marks the chosen one, and a dotted bar its partners. */
export function PartRow({ name, index, marker, selection, className, children }: PartRowProps) {
  const isChosen = selection?.chosen === index;
  const isLit = selection?.lit.includes(index) ?? false;

  // Where the focus is in a pane it follows the choice, so that a screen reader does too.
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isChosen && document.activeElement?.closest("[data-part]")) {
      button.current?.focus({ preventScroll: true });
    }
  }, [isChosen]);

  function chooseUnlessSelectingText(): void {
    if (window.getSelection()?.isCollapsed !== false) selection?.onChoose(index);
  }

  return (
    // biome-ignore lint/a11y: the button inside serves the keyboard; the row is a larger target
    <div
      onClick={chooseUnlessSelectingText}
      className={clsx(
        "flex items-baseline border-l-3 pl-1 font-serif text-base",
        isChosen || isLit ? "border-l-accent bg-accent-soft" : "border-l-transparent",
        isLit && "[border-left-style:dotted]",
        selection && !isChosen && !isLit && "hover:bg-page",
        className,
      )}
    >
      {selection ? (
        <button
          ref={button}
          type="button"
          aria-label={`${name}${isLit ? ", linked" : ""}`}
          aria-pressed={isChosen}
          tabIndex={index === (selection.chosen ?? selection.lit[0] ?? 0) ? 0 : -1}
          className={clsx(MARGIN, "min-h-6 rounded pr-0.5")}
        >
          {marker}
        </button>
      ) : (
        <span className={MARGIN}>{marker}</span>
      )}
      {children}
    </div>
  );
}
