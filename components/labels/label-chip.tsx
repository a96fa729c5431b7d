import { User } from "lucide-react";
import { LABEL_TITLES, type LabelValue } from "#lib/schema/label.ts";

/** A person's label. The figure sets it apart from the checker's verdict of the same name. */
export function LabelChip({ label }: { label: LabelValue }) {
  return (
    <span className="shrink-0 whitespace-nowrap rounded-full bg-accent-soft px-2 py-0.5 font-medium text-accent text-xs">
      <User role="img" aria-label="Labelled" className="mr-1 inline size-3 align-[-0.125rem]" />
      {LABEL_TITLES[label]}
    </span>
  );
}
