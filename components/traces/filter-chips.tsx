import { X } from "lucide-react";
import { facetTitle, NO_FILTER, type TraceFilter, toggleFacet } from "#lib/query/traces/filter.ts";
import type { Facet } from "#lib/schema/trace.ts";

interface FilterChipsProps {
  filter: TraceFilter;
  facets: Facet[];
  onChange: (filter: TraceFilter) => void;
}

export function FilterChips({ filter, facets, onChange }: FilterChipsProps) {
  const chips = Object.entries(filter.facets).flatMap(([key, values]) => {
    const facet = facets.find((candidate) => candidate.key === key);
    return [...new Set(values)].map((value) => ({
      id: `${key}=${value}`,
      name: facet?.title ?? facetTitle(key),
      title: facet?.values.find((known) => known.value === value)?.title ?? value,
      without: toggleFacet(filter, key, value),
    }));
  });
  if (filter.q !== "") {
    chips.push({ id: "q", name: "Search", title: filter.q, without: { ...filter, q: "" } });
  }
  if (chips.length === 0) return null;

  return (
    <ul
      aria-label="Active filters"
      className="flex max-h-24 min-w-0 flex-wrap items-center gap-1.5 overflow-y-auto text-xs"
    >
      {chips.map(({ id, name, title, without }) => (
        <li key={id} className="min-w-0">
          <button
            type="button"
            aria-label={`Remove filter ${name}: ${title}`}
            onClick={() => onChange(without)}
            className="flex h-7 max-w-full items-center gap-1 rounded-full bg-accent-soft pr-2 pl-2.5 text-accent -outline-offset-2 hover:underline"
          >
            <span className="shrink-0">{name}:</span>
            <span className="max-w-72 truncate font-medium">{title}</span>
            <X aria-hidden className="size-3.5 shrink-0" />
          </button>
        </li>
      ))}
      <li>
        <button
          type="button"
          onClick={() => onChange(NO_FILTER)}
          className="h-7 rounded px-1.5 text-muted -outline-offset-2 hover:underline"
        >
          Clear all
        </button>
      </li>
    </ul>
  );
}
