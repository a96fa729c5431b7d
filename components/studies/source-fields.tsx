import { FilterChips } from "#components/traces/filter-chips.tsx";
import { Card } from "#components/ui/card.tsx";
import { type TraceFilter, toggleFacet, withoutFacet } from "#lib/query/traces/filter.ts";
import { type SamplePreview, Unratable } from "#lib/schema/study/study.ts";
import type { Facet } from "#lib/schema/trace.ts";
import { formatCount } from "#lib/text/wording.ts";
import { Choice, Choices } from "../ui/choice.tsx";
import { type DraftProps, toggled } from "./study-draft.ts";

const LEFT_OUT: Record<Unratable, { title: string; note: string }> = {
  control: { title: "Control questions", note: "They ask for a fact, so no belief is tracked." },
  "no-reasoning": {
    title: "Traces with no reasoning asked for",
    note: "A bare answer is no shortcut if that was all the prompt wanted.",
  },
};

interface SourceFieldsProps extends DraftProps {
  filter: TraceFilter;
  facets: Facet[];
  preview: SamplePreview | undefined;
  onFilter: (filter: TraceFilter) => void;
}

export function SourceFields({
  draft,
  onChange,
  filter,
  facets,
  preview,
  onFilter,
}: SourceFieldsProps) {
  const runs = facets.find(({ key }) => key === "run")?.values ?? [];
  const ticked = filter.facets.run ?? [];
  return (
    <Card title="Traces to draw from">
      <div className="flex flex-col gap-4 px-4 pb-4">
        <Choices legend={ticked.length > 0 ? "Runs" : "Runs: all, unless you tick some"}>
          <div className="max-h-56 divide-y overflow-y-auto rounded-lg border border-line-strong">
            {runs.map(({ value, title, count }) => (
              <Choice
                key={value}
                checked={ticked.includes(value)}
                onChange={() => onFilter(toggleFacet(filter, "run", value))}
                className="px-2.5 py-1.5 hover:bg-sunken has-checked:bg-accent-soft"
                title={
                  <span className="flex justify-between gap-3">
                    {title}{" "}
                    <span className="shrink-0 text-muted tabular-nums">{formatCount(count)}</span>
                  </span>
                }
              />
            ))}
            {runs.length === 0 && (
              <p className="px-2.5 py-1.5 text-muted">No run has such traces.</p>
            )}
          </div>
        </Choices>
        <FilterChips
          filter={withoutFacet(filter, "run")}
          facets={facets}
          onChange={(rest) => onFilter({ ...rest, facets: { run: ticked, ...rest.facets } })}
        />
        <Choices legend="Leave out">
          <div className="grid gap-3 sm:grid-cols-2">
            {Unratable.options.map((kind) => (
              <Choice
                key={kind}
                checked={draft.leaveOut.includes(kind)}
                onChange={() => onChange({ leaveOut: toggled(draft.leaveOut, kind) })}
                title={`${LEFT_OUT[kind].title}${preview ? ` (${formatCount(preview.leftOut[kind])})` : ""}`}
                note={LEFT_OUT[kind].note}
              />
            ))}
          </div>
        </Choices>
      </div>
    </Card>
  );
}
