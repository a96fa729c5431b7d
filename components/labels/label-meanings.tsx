import { Kbd } from "#components/ui/kbd.tsx";
import { LABEL_TITLES, type LabelValue } from "#lib/schema/label.ts";
import { keyOfLabel } from "./label-buttons.tsx";
import { LABEL_GUIDE } from "./label-guide.ts";

export function LabelMeanings({ examples }: { examples?: Record<LabelValue, string> }) {
  return (
    <dl className="divide-y border-y">
      {LABEL_GUIDE.map(({ label, meaning }) => (
        <div key={label} className="grid gap-x-4 gap-y-0.5 py-2.5 sm:grid-cols-[13rem_1fr]">
          <dt className="flex items-baseline gap-2 font-semibold">
            <Kbd>{keyOfLabel(label)}</Kbd>
            {LABEL_TITLES[label]}
          </dt>
          <dd>
            {meaning}
            {examples && (
              <p className="mt-1 text-muted">
                Example: <q className="font-serif text-[0.9375rem] text-ink">{examples[label]}</q>
              </p>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
