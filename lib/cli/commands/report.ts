import { Command } from "commander";
import { MAX_COMPARED_RUNS } from "#lib/schema/comparison.ts";
import { recheckOutdated } from "#lib/server/checking/recheck.ts";
import { getDataset, listDatasets } from "#lib/server/datasets/datasets.ts";
import { getProbeScores } from "#lib/server/probes/probe-scores.ts";
import { compareStoredRuns } from "#lib/server/runs/compare-stored.ts";
import { getRun, listRuns } from "#lib/server/runs/list-runs.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { getStudyResults } from "#lib/server/studies/results/results.ts";
import { listSetups } from "#lib/server/studies/stored-study.ts";
import { getTransferResults, listTransfers } from "#lib/server/transfer/stored-transfer.ts";
import { interruption, printNotice, printResult, progressPrinter, writeData } from "../terminal.ts";
import { probeLines } from "../text/probes.ts";
import { describeComparison, describeDataset, describeRun } from "../text/report.ts";
import { describeStudy } from "../text/study.ts";
import { describeTransfer } from "../text/transfer.ts";

async function report(asked: string[], { json }: { json?: boolean }): Promise<void> {
  const store = currentStore();
  await recheckOutdated(store, { signal: interruption(), onProgress: progressPrinter() });

  const db = store.read;
  const isAll = asked.length === 0;
  const stored = await listTransfers(db);
  const setups = await listSetups(db, isAll ? undefined : asked);
  const studies = await Promise.all(setups.map(({ id }) => getStudyResults(db, id)));
  const ids = asked.filter((id) => ![...stored, ...studies].some((other) => other.id === id));
  const wanted = stored.filter(
    ({ id, arms }) => isAll || asked.includes(id) || arms.some(({ run }) => ids.includes(run)),
  );
  const transfers = await Promise.all(wanted.map(({ id }) => getTransferResults(db, id)));
  const runs = isAll
    ? (await listRuns(db)).filter((run) => !run.archived && !run.settings?.probeOf?.trace)
    : await Promise.all(ids.map((id) => getRun(db, id)));
  const listed = isAll ? (await listDatasets(db)).filter(({ archived }) => !archived) : [];
  const datasetIds = [...listed, ...runs.map((run) => run.dataset)].map(({ id }) => id);
  const datasets = await Promise.all([...new Set(datasetIds)].map((id) => getDataset(db, id)));
  const isCompared = ids.length >= 2 && ids.length <= MAX_COMPARED_RUNS;
  const comparison = isCompared ? await compareStoredRuns(db, ids) : null;
  const probes = await getProbeScores(
    db,
    runs.map(({ id }) => id),
  );

  if (json)
    return writeData(
      `${JSON.stringify({ runs, datasets, comparison, transfers, probes, studies })}\n`,
    );
  if (isAll && datasets.length === 0)
    return printNotice("The store is empty. Import a file first.");
  const sections = datasets.flatMap((dataset) => [
    describeDataset(dataset),
    ...runs
      .filter((run) => run.dataset.id === dataset.id && !(isAll && run.settings?.transfer))
      .map(({ id, name, summary }) =>
        describeRun(`${id}  ${name}`, summary, probeLines(probes.find(({ run }) => run === id))),
      ),
  ]);
  if (comparison) sections.push(describeComparison(comparison));
  sections.push(...transfers.map(describeTransfer), ...studies.map(describeStudy));
  printResult([...sections, "Intervals are 95%, clustered by story."].join("\n\n"));
}

export function reportCommand(): Command {
  return new Command("report")
    .description("print the figures of runs and studies, and the audits of datasets")
    .argument(
      "[ids...]",
      `runs, transfer experiments or studies; 2 to ${MAX_COMPARED_RUNS} runs are also compared with the first`,
    )
    .option(
      "--json",
      "print one JSON object with runs, datasets, comparison, transfers, probes and studies",
    )
    .action(report);
}
