import type { ComponentProps } from "react";

interface ChoiceRowProps extends ComponentProps<"input"> {
  type: "radio" | "checkbox";
  title: string;
  note: string;
}

/** One of a list of choices that each need a line of explanation. */
export function ChoiceRow({ title, note, ...input }: ChoiceRowProps) {
  return (
    <label className="flex cursor-pointer gap-2.5 px-2.5 py-1.5 hover:bg-sunken has-checked:bg-accent-soft">
      <input {...input} className="mt-1 size-3.5 shrink-0 accent-accent" />
      <span className="wrap-anywhere">
        <span className="font-medium">{title}</span>{" "}
        <span className="block text-muted text-xs">{note}</span>
      </span>
    </label>
  );
}
