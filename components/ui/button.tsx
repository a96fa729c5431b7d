import clsx from "clsx";
import type { ComponentProps } from "react";

export type ButtonTone = "plain" | "primary" | "quiet" | "danger";

const TONES: Record<ButtonTone, string> = {
  plain: "border-line-strong bg-card text-ink hover:bg-sunken",
  primary: "border-ink bg-ink text-page hover:opacity-85",
  danger: "border-bad bg-bad text-page hover:opacity-85",
  quiet: "border-transparent text-muted hover:bg-sunken hover:text-ink",
};

/** For a link that should look like a button. */
export function buttonClass(tone: ButtonTone = "plain"): string {
  return clsx(
    "inline-flex h-8 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-lg",
    "border px-3 text-sm disabled:opacity-50 pointer-coarse:h-10",
    TONES[tone],
  );
}

/** Makes a button fit in a line of small text. */
export const SMALL_BUTTON = "h-7! px-2! text-xs! pointer-coarse:h-9!";

export function Button({
  tone,
  className,
  ...props
}: ComponentProps<"button"> & { tone?: ButtonTone }) {
  return <button type="button" className={clsx(buttonClass(tone), className)} {...props} />;
}
