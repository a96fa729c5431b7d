import clsx from "clsx";
import { Link, useNavigation } from "#components/providers/navigation.tsx";
import { type FacetChoice, rowsOfDataset } from "#components/runs/addresses.ts";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { FACET_TITLES, facetValueTitle } from "#lib/query/traces/facet-titles.ts";
import { ALL_SHORTCUTS, facetTitle, isBuiltInFacet } from "#lib/query/traces/filter.ts";
import type { DatasetAudit } from "#lib/schema/checks.ts";
import type { DatasetDetail } from "#lib/schema/dataset.ts";
import { formatCount } from "#lib/text/wording.ts";

interface Option {
  value: string;
  items?: number;
}

function optionsByFacet(audit: DatasetAudit | null): Map<string, Option[]> {
  if (!audit) return new Map();
  const uncounted = (values: string[]) => values.map((value) => ({ value }));
  const shortcuts = audit.shortcuts.map(({ name }) => name);
  return new Map<string, Option[]>([
    ["asks", uncounted(Object.keys(FACET_TITLES.asks.values))],
    ["order", audit.byOrder.map(({ order, items }) => ({ value: String(order), items }))],
    ["gold", uncounted(Object.keys(FACET_TITLES.gold.values))],
    ["fails", uncounted(shortcuts.length > 0 ? [...shortcuts, ALL_SHORTCUTS] : [])],
    ...audit.slices.map(({ key, values }) => [key, values] as const),
  ]);
}

interface FacetSelectProps {
  facet: string;
  options: Option[];
  chosen: string[];
  onChoose: (values: string[]) => void;
}

function FacetSelect({ facet, options, chosen, onChoose }: FacetSelectProps) {
  // An address may hold several values, or one that is not on offer.
  const offered = [[], chosen, ...options.map(({ value }) => [value])];
  const choices = new Map(offered.map((values) => [JSON.stringify(values), values]));
  const inOrder = [...choices].sort(([, a], [, b]) => rankOf(a) - rankOf(b));

  function rankOf(values: string[]): number {
    return options.findIndex(({ value }) => value === values[0]);
  }

  function titleOf(values: string[]): string {
    const title = values.map((value) => facetValueTitle(facet, value)).join(", or ") || "Any";
    const items = values.length === 1 ? options[rankOf(values)]?.items : undefined;
    return items === undefined || chosen.length > 0 ? title : `${title} (${formatCount(items)})`;
  }

  return (
    <label className="flex min-w-0 flex-col gap-0.5 text-muted text-xs">
      <span className="truncate">
        {isBuiltInFacet(facet) ? FACET_TITLES[facet].title : facetTitle(facet)}
      </span>
      <select
        value={JSON.stringify(chosen)}
        onChange={(event) => onChoose(choices.get(event.target.value) ?? [])}
        className={clsx(
          CONTROL_CLASS,
          "h-8 truncate text-[13px]",
          chosen.length > 0 && "border-accent! bg-accent-soft! font-medium",
        )}
      >
        {inOrder.map(([key, values]) => (
          <option key={key} value={key}>
            {titleOf(values)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The checker's facets and the dataset's own slices, as filters on its questions. */
export function RowFilters({ dataset, facets }: { dataset: DatasetDetail; facets: FacetChoice }) {
  const { navigate } = useNavigation();
  const options = optionsByFacet(dataset.audit);
  const keys = [...new Set([...options.keys(), ...Object.keys(facets)])].filter(
    (key) => facets[key] || options.get(key)?.length,
  );
  return (
    <div className="grid grid-cols-2 sm:grid-cols-[repeat(auto-fill,minmax(11.5rem,1fr))] items-end gap-2 px-4 pb-4">
      {keys.map((key) => (
        <FacetSelect
          key={key}
          facet={key}
          options={options.get(key) ?? []}
          chosen={facets[key] ?? []}
          onChoose={(values) =>
            navigate(rowsOfDataset(dataset.id, { ...facets, [key]: values }), { replace: true })
          }
        />
      ))}
      {Object.keys(facets).length > 0 && (
        <Link href={rowsOfDataset(dataset.id)} className={clsx(LINK_CLASS, "px-1 py-1.5")}>
          Clear filters
        </Link>
      )}
    </div>
  );
}
