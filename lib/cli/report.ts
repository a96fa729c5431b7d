import { Command } from "commander";
import { MAX_COMPARED_RUNS } from "#lib/schema/comparison.ts";
import { recheckOutdated } from "#lib/server/checking/recheck.ts";
import { getDataset, listDatasets } from "#lib/server/datasets/datasets.ts";
import { compareStoredRuns } from "#lib/server/runs/compare-stored.ts";
import { getRun, listRuns } from "#lib/server/runs/list-runs.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { describeComparison, describeDataset, describeRun } from "./report-text.ts";
import { interruption, printNotice, printResult, progressPrinter, writeData } from "./terminal.ts";

async function report(ids: string[], { json }: { json?: boolean }): Promise<void> {
  const store = currentStore();
  await recheckOutdated(store, { signal: interruption(), onProgress: progressPrinter() });

  const db = store.read;
  const isAll = ids.length === 0;
  const runs = isAll ? await listRuns(db) : await Promise.all(ids.map((id) => getRun(db, id)));
  const datasetIds = (isAll ? await listDatasets(db) : runs.map((run) => run.dataset)).map(
    ({ id }) => id,
  );
  const datasets = await Promise.all([...new Set(datasetIds)].map((id) => getDataset(db, id)));
  const isCompared = ids.length >= 2 && ids.length <= MAX_COMPARED_RUNS;
  const comparison = isCompared ? await compareStoredRuns(db, ids) : null;

  if (json) return writeData(`${JSON.stringify({ runs, datasets, comparison })}\n`);
  if (datasets.length === 0) return printNotice("The store is empty. Import a file first.");
  const sections = datasets.flatMap((dataset) => [
    describeDataset(dataset),
    ...runs
      .filter((run) => run.dataset.id === dataset.id)
      .map(({ id, name, summary }) => describeRun(`${id}  ${name}`, summary)),
  ]);
  if (comparison) sections.push(describeComparison(comparison));
  printResult([...sections, "Intervals are 95%, clustered by story."].join("\n\n"));
}

export function reportCommand(): Command {
  return new Command("report")
    .description("print the figures of runs and the audits of their datasets")
    .argument("[runs...]", `ids; 2 to ${MAX_COMPARED_RUNS} are also compared with the first`)
    .option("--json", "print one JSON object with runs, datasets and comparison")
    .action(report);
}
