// Charts whose own pages need a server, without the rest of those pages.
import { GoldAudit } from "#components/datasets/gold-audit.tsx";
import { ShortcutAudit } from "#components/datasets/shortcut-audit.tsx";
import { useDataset } from "#components/datasets/use-datasets.ts";
import { useSource } from "#components/providers/source.tsx";
import { reviewHref } from "#components/study-results/addresses.ts";
import { RateCharts } from "#components/study-results/rate-charts.tsx";
import { useStudyResults } from "#components/study-results/use-study-results.ts";
import { ScopeField, TransferView } from "#components/transfer/transfer-view.tsx";
import { Page } from "#components/ui/page.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";

export function TransferFigures({ id }: { id: string }) {
  return (
    <Page
      title="Transfer"
      subtitle="Do one model's rules help another, beyond what any rule or a leaked answer would?"
      actions={<ScopeField />}
    >
      <TransferView transfer={{ id, job: null }} />
    </Page>
  );
}

export function AuditFigures({ id }: { id: string }) {
  const { data: dataset, error, refetch } = useDataset(useSource().figures, id);
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!dataset?.audit) return <LoadingState what="the audit" />;
  return (
    <Page title={dataset.name} subtitle="How far its questions can be trusted.">
      <div className="flex flex-wrap gap-3.5 *:grow *:basis-[30rem]">
        <ShortcutAudit dataset={dataset} audit={dataset.audit} />
        <GoldAudit dataset={dataset} audit={dataset.audit} />
      </div>
    </Page>
  );
}

export function StudyFigures({ id }: { id: string }) {
  const query = useStudyResults(id);
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  if (!query.data) return <LoadingState what="results" />;
  return (
    <Page title={query.data.name} subtitle="What people made of a sample of each run's traces.">
      <RateCharts results={query.data} open={(selection) => reviewHref(id, selection)} />
    </Page>
  );
}
