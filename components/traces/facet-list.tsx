import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { useShowsChecks } from "#components/labels/checks-toggle.tsx";
import {
  isBuiltInFacet,
  type TraceFilter,
  toggleFacet,
  WITH_ARCHIVED,
  WITHOUT_RULE,
} from "#lib/query/traces/filter.ts";
import type { Facet } from "#lib/schema/trace.ts";
import { formatCount } from "#lib/text/wording.ts";

const VALUES_BEFORE_FOLD = 6;

/** Open from the start, in this order. */
const LEADING = ["run", WITH_ARCHIVED, "outcome", "verdict", "label"];
const HIDDEN_WITH_CHECKER = ["verdict", "steps", "follows", "rules", "obeyed"];

interface Filtering {
  filter: TraceFilter;
  onChange: (filter: TraceFilter) => void;
}

function FacetGroup({ facet, filter, onChange }: Filtering & { facet: Facet }) {
  const chosen = filter.facets[facet.key] ?? [];
  const [showsAll, setShowsAll] = useState(false);
  const isLong = facet.values.length > VALUES_BEFORE_FOLD + 1;
  const [isOpenAtFirst] = useState(LEADING.includes(facet.key) || chosen.length > 0);
  const shown = facet.values.filter(
    ({ value }, index) =>
      showsAll || !isLong || index < VALUES_BEFORE_FOLD || chosen.includes(value),
  );

  return (
    <details open={isOpenAtFirst} className="group open:pb-3">
      <summary className="flex min-h-8 list-none items-center gap-1 rounded font-semibold text-muted text-xs uppercase tracking-wider -outline-offset-2 hover:text-ink">
        <ChevronRight aria-hidden className="mx-1 size-3.5 shrink-0 group-open:rotate-90" />
        <span className="truncate">{facet.title}</span>
      </summary>
      <fieldset aria-label={facet.title} className="min-w-0">
        {shown.map(({ value, title, count }) => (
          <label
            key={value}
            className="flex cursor-pointer items-start gap-2 rounded-md px-1 pointer-coarse:py-2.5 py-1 text-[0.8125rem] hover:bg-sunken"
          >
            <input
              type="checkbox"
              checked={chosen.includes(value)}
              onChange={() => onChange(toggleFacet(filter, facet.key, value))}
              className="mt-0.5 size-3.5 shrink-0 accent-accent"
            />
            <span title={title} className="wrap-anywhere line-clamp-2 flex-1">
              {title}
            </span>
            <span className="text-muted tabular-nums">{formatCount(count)}</span>
          </label>
        ))}
      </fieldset>
      {isLong && (
        <button
          type="button"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
          className="ml-5.5 rounded px-1 py-1 text-accent text-xs hover:underline"
        >
          {showsAll ? "Show fewer" : `Show all ${facet.values.length}`}
        </button>
      )}
    </details>
  );
}

export function FacetList({ facets, ...filtering }: Filtering & { facets: Facet[] }) {
  const [showsChecks] = useShowsChecks();
  const listed = facets.filter(
    ({ key, values }) =>
      values.length > 0 &&
      key !== WITHOUT_RULE &&
      (showsChecks || !HIDDEN_WITH_CHECKER.includes(key)),
  );
  const rest = listed.filter(({ key }) => !LEADING.includes(key));
  const sections = {
    "From the checker": rest.filter(({ key }) => isBuiltInFacet(key)),
    "From the imported files": rest.filter(({ key }) => !isBuiltInFacet(key)),
  };
  const group = (facet: Facet) => <FacetGroup key={facet.key} facet={facet} {...filtering} />;

  return (
    <>
      {LEADING.flatMap((name) => listed.filter(({ key }) => key === name)).map(group)}
      {Object.entries(sections)
        .filter(([, members]) => members.length > 0)
        .map(([title, members]) => (
          <div key={title} className="mt-1 border-t pt-2.5 pb-1.5">
            <p className="px-1 pb-1 text-muted text-xs">{title}</p>
            {members.map(group)}
          </div>
        ))}
    </>
  );
}
