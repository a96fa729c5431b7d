import { Download } from "lucide-react";
import { describeRate } from "#components/charts/rate-text.ts";
import { RunJudges } from "#components/judge/run-judges.tsx";
import { ManageActions } from "#components/manage/manage-actions.tsx";
import { useKeepingArchived } from "#components/manage/show-archived.tsx";
import { describeDevice } from "#components/models/model-text.ts";
import { RunProbes } from "#components/probes/run-probes.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { TrainingLink } from "#components/training/training-link.tsx";
import { TransferLink } from "#components/transfer/transfer-link.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import type { RunChecks } from "#lib/schema/checks.ts";
import type { Run, RunOrigin, RunSettings } from "#lib/schema/run.ts";
import { countOf, formatCount, formatWhen } from "#lib/text/wording.ts";
import { runsOfDataset, tracesOfRun } from "./addresses.ts";
import { RunShortcuts } from "./run-shortcuts.tsx";

const ORIGINS: Record<RunOrigin, string> = {
  imported: "Imported",
  generated: "Started",
  demo: "Demo run, added",
};

const EXPORTS = [
  { format: "jsonl", title: "JSON Lines" },
  { format: "csv", title: "CSV" },
  { format: "archive", title: "Archive file" },
] as const;

type Fact = [name: string, value: string | number | null];

function settingsFacts({ facts, sampling, ...settings }: RunSettings): Fact[] {
  const { temperature, topP, maxTokens } = sampling;
  return [
    ["Twins of run", settings.probeOf?.run ?? null],
    ["Asked as", settings.probeOf?.isStandIn ? "A stand-in for that run's model" : null],
    ...Object.entries(settings.decrypto?.players ?? {}).map(
      ([role, player]): Fact => [
        `The ${role}`,
        [player.model, player.precision, player.revision].filter(Boolean).join(", "),
      ],
    ),
    ["Games", settings.decrypto?.games ?? null],
    ["Prompt version", settings.promptVersion],
    ["Revision", facts?.revision ?? null],
    ["Precision", facts?.precision ?? null],
    ["Ran on", facts && describeDevice(facts)],
    ["Fell back because", facts?.fallback ?? null],
    ["Sampling", `Temperature ${temperature}, top-p ${topP}, up to ${countOf(maxTokens, "token")}`],
    ["Seed", settings.seed],
    [
      "Asked",
      `${countOf(settings.items, "question")}, ${countOf(settings.samples, "sample")} each`,
    ],
  ];
}

function checkFacts({ coverage: { derived, judged, steps } }: RunChecks): Fact[] {
  const outOf = (part: number, whole: number, noun: string) =>
    whole > 0 ? `${formatCount(part)} of ${countOf(whole, noun)}` : null;
  return [
    ["The engine answers", outOf(derived.hits, derived.n, "belief question")],
    ["The checker judges", outOf(judged.hits, judged.n, "belief question")],
    ["It checks claims in", outOf(steps.checked, steps.all, "step")],
  ];
}

function factsOf(run: Run): Fact[] {
  const facts: Fact[] = [
    ["Dataset", run.dataset.name],
    ["Accuracy", run.summary.traces > 0 ? describeRate(run.summary.accuracy) : null],
    ...(run.summary.checks ? checkFacts(run.summary.checks) : []),
    ["Model", run.model ?? (run.settings?.decrypto ? null : "Not recorded")],
    ["Strategy", run.strategy ?? "Not recorded"],
    ...(run.settings ? settingsFacts(run.settings) : []),
    ["File", run.file],
    ["Run id", run.id],
  ];
  return facts.filter(([, value]) => value !== null);
}

export function RunDetails({ run, onClose }: { run: Run; onClose: () => void }) {
  const workbench = useOwnersWorkbench();
  const server = useSource().workbench;
  const keepingArchived = useKeepingArchived();
  const origin = `${ORIGINS[run.origin]} ${formatWhen(run.createdAt)}`;
  return (
    <Dialog title={run.name} description={origin} onClose={onClose} wide>
      {workbench && (
        <div className="-mt-3 mb-4 border-b pb-2">
          <ManageActions
            workbench={workbench}
            kind="runs"
            id={run.id}
            name={run.name}
            archived={run.archived}
            afterwards={keepingArchived(runsOfDataset(run.dataset.id))}
          />
        </div>
      )}
      <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1.5">
        {factsOf(run).map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
      <div className="mt-4 flex flex-wrap gap-2">
        <Link
          href={tracesOfRun(run.id)}
          className={`${buttonClass("primary")} mr-auto max-sm:w-full`}
        >
          Read {countOf(run.summary.traces, "trace")}
        </Link>
        <TransferLink run={run} />
        <TrainingLink run={run} />
        {workbench &&
          EXPORTS.map(({ format, title }) => (
            <a
              key={format}
              download
              href={workbench.exportUrl(format, [run.id])}
              aria-label={`Export as ${title}`}
              className={buttonClass()}
            >
              <Download aria-hidden size={14} />
              {title}
            </a>
          ))}
      </div>
      <RunShortcuts run={run} />
      <RunProbes run={run} />
      {server && <RunJudges workbench={server} run={run} />}
    </Dialog>
  );
}
