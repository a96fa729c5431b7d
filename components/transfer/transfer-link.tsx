import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { buttonClass } from "#components/ui/button.tsx";
import type { Run } from "#lib/schema/run.ts";
import { transferFrom, transferResults } from "./addresses.ts";
import { useRuledTraces } from "./use-ruled-traces.ts";

function ProducerLink({ run }: { run: Run }) {
  if (!useRuledTraces().data?.get(run.id)) return null;
  return (
    <Link href={transferFrom(run.id)} className={buttonClass()}>
      Transfer its rules
    </Link>
  );
}

/** Leads from a run to its experiment, or to a new one with its rules. */
export function TransferLink({ run }: { run: Run }) {
  const arm = run.settings?.transfer;
  if (useOwnersWorkbench() === null) return null;
  if (!arm) return <ProducerLink run={run} />;
  return (
    <Link href={transferResults(arm.experiment.id)} className={buttonClass()}>
      See the gains
    </Link>
  );
}
