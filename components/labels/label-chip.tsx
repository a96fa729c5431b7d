import { LABEL_TITLES, type LabelValue } from "#lib/schema/label.ts";

export function LabelChip({ label }: { label: LabelValue }) {
  return (
    <span className="shrink-0 whitespace-nowrap rounded-full bg-accent-soft px-2 py-0.5 font-medium text-accent text-xs">
      {LABEL_TITLES[label]}
    </span>
  );
}
