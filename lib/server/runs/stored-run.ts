import { RunTally } from "#lib/query/figures/run-tally.ts";
import type { RunHeading, RunOrigin, RunSettings } from "#lib/schema/run.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import { CHECKER_VERSION } from "#lib/trace/check-row.ts";

export interface NewRun extends RunHeading {
  origin: RunOrigin;
  file: string | null;
  datasetId: string;
  settings: RunSettings | null;
  /** The metadata columns that describe items rather than this run's answers. */
  itemColumns: Set<string>;
  createdAt?: string;
  archivedAt?: string | null;
}

type TallyColumns = Pick<
  Prisma.RunUncheckedCreateInput,
  "summaryJson" | "facetKeysJson" | "itemColumnsJson" | "checkerVersion"
>;

/** A run's figures are stored with it, so that the Runs page reads no trace. */
export function tallyColumns(tally: RunTally, itemColumns: Set<string>): TallyColumns {
  return {
    summaryJson: JSON.stringify(tally.summary(itemColumns)),
    facetKeysJson: JSON.stringify(tally.facetKeys()),
    itemColumnsJson: JSON.stringify([...itemColumns]),
    checkerVersion: CHECKER_VERSION,
  };
}

export function runColumns({
  settings,
  itemColumns,
  ...run
}: NewRun): Omit<Prisma.RunUncheckedCreateInput, "staged"> {
  return {
    ...run,
    name: plainText(run.name),
    model: run.model && plainText(run.model),
    strategy: run.strategy && plainText(run.strategy),
    settingsJson: settings && JSON.stringify(settings),
    ...tallyColumns(new RunTally(), itemColumns),
  };
}
