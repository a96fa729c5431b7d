import { capitalise } from "#lib/text/wording.ts";

/** Which traces to show. Values of one facet are alternatives; facets and words must all hold. */
export interface TraceFilter {
  q: string;
  facets: Record<string, string[]>;
}

export const NO_FILTER: TraceFilter = { q: "", facets: {} };

/**
 * Facets that come from the checker:
 * - `verdict`, and `order`
 * - `asks`: `belief` or `fact`
 * - `gold`: `confirmed`, `contradicted`, or `unread` where the engine gives no answer
 * - `events`: `model` or `edited` where they were not parsed; `disputed` where a model's miss gold
 * - `fails`: a shortcut that is not right on the item, or `all`
 * - `follows`: a shortcut that gives the model's answer
 * - `steps`: `false` where one is, else `true` where one was checked, else `unchecked`
 * - `rules`: a status that one of its rules has
 * - `wrote`: a rule group, by its key, and `obeyed`: one whose prediction is the model's answer
 */
export const CHECKER_FACETS = [
  "verdict",
  "asks",
  "order",
  "steps",
  "fails",
  "follows",
  "rules",
  "wrote",
  "obeyed",
  "gold",
  "events",
] as const;
export type CheckerFacet = (typeof CHECKER_FACETS)[number];

/** The value of `fails` for items on which no shortcut that reads the story is right. */
export const ALL_SHORTCUTS = "all";

/** Lets through the traces that wrote none of its rule groups. No trace has it as a facet. */
export const WITHOUT_RULE = "without";

/** With the value `true`, lets archived runs' traces in. Naming a run does the same for its own. */
export const WITH_ARCHIVED = "archived";

/** Every trace, those of archived runs too. */
export const ARCHIVED_TOO: TraceFilter = { q: "", facets: { [WITH_ARCHIVED]: ["true"] } };

/** A model judge's label. It is listed only once chosen, since a count there has no agreement. */
export const JUDGED = "judged";

export function judgedValue(label: string, judge: string): string {
  return `${label} by ${judge}`;
}

/** Any other facet is a metadata column. */
export const BUILT_IN_FACETS = [
  "run",
  "outcome",
  "label",
  ...CHECKER_FACETS,
  JUDGED,
  WITHOUT_RULE,
  WITH_ARCHIVED,
] as const;
export type BuiltInFacet = (typeof BUILT_IN_FACETS)[number];

/** Built-in facets of which a trace has one value at most, so that they can divide a sample. */
export const STRATUM_FACETS: readonly string[] = [
  "run",
  "verdict",
  "outcome",
  "order",
  "steps",
  "gold",
];

export const METADATA_PREFIX = "meta.";

export function dividesSample(key: string): boolean {
  return STRATUM_FACETS.includes(key) || key.startsWith(METADATA_PREFIX);
}

/** The value of the `label` facet for traces that nobody has labelled. */
export const UNLABELLED = "none";

export function isBuiltInFacet(key: string): key is BuiltInFacet {
  return BUILT_IN_FACETS.some((name) => name === key);
}

/** Pages and routes share one spelling: `?run=a&run=b&meta.order=2&q=basket`. */
export function filterFromParams(params: URLSearchParams): TraceFilter {
  const facets: TraceFilter["facets"] = {};
  for (const [key, value] of params) {
    const isFacet = isBuiltInFacet(key) || key.startsWith(METADATA_PREFIX);
    if (isFacet && value !== "") facets[key] = [...(facets[key] ?? []), value];
  }
  return { q: params.get("q") ?? "", facets };
}

export function filterToParams(filter: TraceFilter): URLSearchParams {
  const params = new URLSearchParams();
  for (const [key, values] of Object.entries(filter.facets)) {
    for (const value of values) params.append(key, value);
  }
  if (filter.q !== "") params.set("q", filter.q);
  return params;
}

export function withoutFacet(filter: TraceFilter, key: string): TraceFilter {
  const { [key]: _removed, ...facets } = filter.facets;
  return { ...filter, facets };
}

export function toggleFacet(filter: TraceFilter, key: string, value: string): TraceFilter {
  const chosen = filter.facets[key] ?? [];
  const values = chosen.includes(value)
    ? chosen.filter((other) => other !== value)
    : [...chosen, value];
  if (values.length === 0) return withoutFacet(filter, key);
  return { ...filter, facets: { ...filter.facets, [key]: values } };
}

/** A facet's name for people: `meta.question_order` is "Question order". */
export function facetTitle(key: string): string {
  const name = key.startsWith(METADATA_PREFIX) ? key.slice(METADATA_PREFIX.length) : key;
  const spaced = name.replaceAll("_", " ");
  return capitalise(spaced);
}
