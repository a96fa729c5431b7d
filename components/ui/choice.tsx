import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

interface ChoiceProps extends Omit<ComponentProps<"input">, "title"> {
  title: ReactNode;
  note?: ReactNode;
}

/** A checkbox, or with `type` a radio button, and what it means. */
export function Choice({ title, note, className, ...input }: ChoiceProps) {
  return (
    <label
      className={clsx("flex min-w-0 cursor-pointer gap-2.5 has-disabled:opacity-50", className)}
    >
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent" {...input} />
      <span className="wrap-anywhere min-w-0 grow">
        {title}
        {note && <span className="block text-muted text-xs"> {note}</span>}
      </span>
    </label>
  );
}

export function Choices({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium text-xs">{legend}</legend>
      {children}
    </fieldset>
  );
}
