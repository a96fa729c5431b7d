import { Link, useParam } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { UnfinishedWork } from "#components/runs/unfinished-run.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { Transfer } from "#lib/schema/rules/transfer.ts";
import type { Run } from "#lib/schema/run.ts";
import { countOf } from "#lib/text/wording.ts";
import { transferResults } from "./addresses.ts";
import { useTransfers } from "./use-transfers.ts";

const UNFOLDED = "arms";

/** Which runs a line about their experiment stands for. A shared page has no such lines. */
export function useFoldedArms(): (run: Run) => boolean {
  const { workbench } = useSource();
  const [unfolded] = useParam(UNFOLDED);
  return ({ settings }) => {
    const arm = settings?.transfer;
    return workbench !== null && arm !== undefined && arm.experiment.id !== unfolded;
  };
}

export function UnfinishedTransfer({ transfer }: { transfer: Transfer }) {
  const { job } = transfer;
  if (!job) return null;
  const state = job.status === "failed" ? "Failed" : "Stopped";
  const pause = `${state} before the end. Its answers are stored, and resuming carries on from there.`;
  return <UnfinishedWork work={transfer} job={job} pause={pause} />;
}

/** A line for each experiment among these runs, in place of its many runs. */
export function TransferNotes({ runs }: { runs: Run[] }) {
  const [unfolded, setUnfolded] = useParam(UNFOLDED);
  const listed = new Set(runs.map(({ settings }) => settings?.transfer?.experiment.id));
  const transfers = useTransfers().data?.filter(({ id }) => listed.has(id)) ?? [];
  if (transfers.length === 0) return null;
  return (
    <ul aria-label="Transfer experiments" className="divide-y rounded-xl border bg-card">
      {transfers.toReversed().map(({ id, name, items, arms, job }) => (
        <li key={id} className="flex flex-wrap items-baseline gap-x-4 px-4 py-2">
          <p className="wrap-anywhere mr-auto">
            <span className="font-semibold">{name}</span>{" "}
            <span className="text-muted">
              Transfer experiment on {countOf(items, "question")}
              {job && `, ${job.status}`}
            </span>
          </p>
          <Link href={transferResults(id)} className={`${LINK_CLASS} font-semibold`}>
            See the gains
          </Link>
          <button
            type="button"
            onClick={() => setUnfolded(unfolded === id ? null : id)}
            className={`${LINK_CLASS} text-muted`}
          >
            {unfolded === id ? "Hide" : "Show"} its {countOf(arms.length, "run")}
          </button>
        </li>
      ))}
    </ul>
  );
}
