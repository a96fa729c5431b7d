import { isDeepStrictEqual } from "node:util";
import { familyOf } from "#lib/query/traces/facets.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { Metadata } from "#lib/schema/item.ts";
import type { Row } from "#lib/schema/row.ts";
import {
  type ArmKind,
  GIVEN_COLUMN,
  type Given,
  WRITTEN_IN_COLUMN,
} from "#lib/schema/rules/transfer-arm.ts";
import { derange } from "#lib/stats/derangement.ts";
import { GENERIC_RULE } from "#lib/strategies/prompts/given-rules.ts";
import { type Screened, screenRules } from "#lib/trace/answer-leaks.ts";
import { prepareItem } from "#lib/trace/prepare-item.ts";
import type { WrittenRules } from "./producers.ts";

export interface TransferItem {
  row: Row;
  key: string;
  storyKey: string;
}

/** The rules for one prompt, and what its trace records of them. */
export interface Handout {
  rules: string[];
  metadata: Metadata;
}

interface Experiment {
  items: TransferItem[];
  convention: ConventionName | null;
  seed: number;
}

const MISSING: Handout = { rules: [], metadata: { [GIVEN_COLUMN]: "missing" satisfies Given } };

function handOut({ rules, traceId }: WrittenRules, given: Given): Handout {
  const origin = traceId === null ? {} : { [WRITTEN_IN_COLUMN]: traceId };
  return { rules, metadata: { [GIVEN_COLUMN]: given, ...origin } };
}

function asControl(control: WrittenRules, own: WrittenRules): Handout {
  return handOut(control, isDeepStrictEqual(control.rules, own.rules) ? "unchanged" : "changed");
}

function kinOf({ row, storyKey }: TransferItem): string[] {
  const family = familyOf(row.metadata);
  return family === null ? [`story ${storyKey}`] : [`family ${family}`, `story ${storyKey}`];
}

/** What an arm gives each item. `written` is its producer's rules, by the item's key. */
export function armRules(
  kind: ArmKind,
  written: Map<string, WrittenRules>,
  { items, convention, seed }: Experiment,
): (item: TransferItem) => Handout {
  if (kind === "none") return () => ({ rules: [], metadata: {} });
  if (kind === "generic") return () => ({ rules: [GENERIC_RULE], metadata: {} });

  const ruled = items.filter(({ key }) => written.has(key));
  const donors = kind === "other" ? derange(ruled, kinOf, seed) : null;

  function screen({ rules }: WrittenRules, { row }: TransferItem): Screened {
    const { gold, analysis } = prepareItem(row, convention);
    return screenRules(rules, { ...row, answer: gold ?? analysis.answer });
  }

  return (item) => {
    const own = written.get(item.key);
    if (!own) return MISSING;
    if (kind === "rules") return handOut(own, screen(own, item).leaks ? "leaking" : "clean");
    if (kind === "masked") return asControl({ ...own, rules: screen(own, item).masked }, own);
    const borrowed = written.get(donors?.get(item)?.key ?? "");
    return borrowed ? asControl(borrowed, own) : MISSING;
  };
}
