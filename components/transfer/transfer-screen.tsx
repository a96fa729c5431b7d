"use client";

import { Link, useNavigation, useParam } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useRuns } from "#components/runs/use-runs.ts";
import { PinnedParam } from "#components/share/current-view.tsx";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { SelectField } from "#components/ui/field.tsx";
import { Page } from "#components/ui/page.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import type { Transfer } from "#lib/schema/rules/transfer.ts";
import { countOf, formatWhen } from "#lib/text/wording.ts";
import { TransferForm } from "./transfer-form.tsx";
import { UnfinishedTransfer } from "./transfer-notes.tsx";
import { ScopeField, TransferView } from "./transfer-view.tsx";
import { useTransfers } from "./use-transfers.ts";

function describe({ name, dataset, items, createdAt }: Transfer): string {
  const when = formatWhen(createdAt);
  return `${name}, on ${countOf(items, "question")} of ${dataset.name} (${when})`;
}

function Experiments() {
  const query = useTransfers();
  const [id, setId] = useParam("experiment");
  const archived = new Set(useRuns().data?.flatMap((run) => (run.archived ? run.id : [])));
  if (!query.data) return <PendingState what="experiments" queries={[query]} />;
  const transfers = query.data
    .filter((one) => one.id === id || one.arms.some(({ run }) => !archived.has(run)))
    .toReversed();
  const current = id === null ? transfers[0] : transfers.find((transfer) => transfer.id === id);
  if (id !== null && !current) {
    return (
      <EmptyState title="This experiment is not here">
        <Button onClick={() => setId(null)}>Show the latest</Button>
      </EmptyState>
    );
  }
  if (!current) {
    return (
      <EmptyState title="No experiments yet">
        A new experiment asks a model each question with a run's rules or a saved set. It also asks
        with no rules, a generic rule, another item's rules, and the rules with their answers
        hidden.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="grid max-w-4xl gap-3 sm:grid-cols-[1fr_13rem]">
        <SelectField
          label="Experiment"
          value={current.id}
          onChange={(event) => setId(event.target.value)}
        >
          {transfers.map((transfer) => (
            <option key={transfer.id} value={transfer.id}>
              {describe(transfer)}
            </option>
          ))}
        </SelectField>
        <ScopeField />
      </div>
      <UnfinishedTransfer transfer={current} />
      <PinnedParam name="experiment" value={current.id}>
        <TransferView transfer={current} />
      </PinnedParam>
    </>
  );
}

export function TransferScreen() {
  const workbench = useOwnersWorkbench();
  const { params } = useNavigation();
  const [from, setFrom] = useParam("from");
  const close = (): void => setFrom(null);
  const actions = (
    <>
      <Link href="/rules" className={buttonClass()}>
        Rules
      </Link>
      {workbench && (
        <Button tone="primary" onClick={() => setFrom("")}>
          New experiment
        </Button>
      )}
    </>
  );
  return (
    <Page
      title="Transfer"
      subtitle="Do one model's rules help another, beyond what any rule or a leaked answer would? Every mark opens its traces."
      actions={actions}
    >
      <Experiments />
      {workbench && from !== null && (
        <Dialog
          title="New transfer experiment"
          description="A model answers each question with the rules, and under each control."
          onClose={close}
        >
          <TransferForm workbench={workbench} initial={params.getAll("from")} onClose={close} />
        </Dialog>
      )}
    </Page>
  );
}
