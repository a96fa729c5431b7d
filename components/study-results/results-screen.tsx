"use client";

import { UnsavedNotice } from "#components/labels/unsaved-notice.tsx";
import { Link, useParam } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { studyPage } from "#components/studies/addresses.ts";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { LINK_CLASS, Page } from "#components/ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import { countLabellers } from "#lib/query/study/results.ts";
import {
  type DrawKind,
  STANDING_TITLES,
  Standing,
  type StudyResults,
} from "#lib/schema/study/study-results.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { DISPUTED, type Opener, reviewHref } from "./addresses.ts";
import { AgreementCard } from "./agreement-card.tsx";
import { AnnotatorsCard } from "./annotators-card.tsx";
import { CheckerCard } from "./checker-card.tsx";
import { ExportButton } from "./export-button.tsx";
import { RateCharts } from "./rate-charts.tsx";
import { useStudyResults } from "./use-study-results.ts";

const KIND_TITLES: Record<DrawKind, string> = { sample: "The sample", doubtful: "Doubtful traces" };

interface SectionProps {
  results: StudyResults;
  open: Opener;
}

function Standings({ results: { standings }, open }: SectionProps) {
  return (
    <p className="flex flex-wrap gap-x-4 gap-y-1 text-[13px]">
      <span className="text-muted">
        A final label is the ruling, or else what most people chose.
      </span>
      {Standing.options
        .filter((standing) => standings[standing] > 0)
        .map((standing) => (
          <Link key={standing} href={open({ standing })} className={LINK_CLASS}>
            {STANDING_TITLES[standing]}: {formatCount(standings[standing])}
          </Link>
        ))}
    </p>
  );
}

function Agreements({ results, open }: SectionProps) {
  const [kind, setKind] = useParam("kind");
  const agreement = results.agreement.find((own) => own.kind === kind) ?? results.agreement[0];
  if (!agreement) return null;
  const hasKinds = results.agreement.length > 1;
  const openKind: Opener = (selection) =>
    open(hasKinds ? { ...selection, kind: agreement.kind } : selection);
  return (
    <>
      {hasKinds && (
        <div className="flex flex-wrap items-center gap-2 text-[13px]">
          <span className="text-muted">Agreement on</span>
          {results.agreement.map((own) => (
            <Button
              key={own.kind}
              tone={own === agreement ? "plain" : "quiet"}
              aria-pressed={own === agreement}
              onClick={() => setKind(own.kind)}
            >
              {KIND_TITLES[own.kind]}
            </Button>
          ))}
        </div>
      )}
      <div className="grid gap-3.5 lg:grid-cols-2">
        <AgreementCard agreement={agreement} open={openKind} />
        <CheckerCard checker={agreement.checker} open={openKind} />
      </div>
    </>
  );
}

export function ResultsScreen({ id }: { id: string }) {
  const isOwner = useOwnersWorkbench() !== null;
  const query = useStudyResults(id);
  const results = query.data;
  if (!results) {
    if (query.isError) return <ErrorState error={query.error} onRetry={query.refetch} />;
    return <LoadingState what="results" />;
  }

  const open: Opener = (selection) => reviewHref(id, selection);
  const { labels, annotators, disputed, awaitingRuling } = results;
  const hasLabels = labels + results.standings.ruling > 0;
  const canRule = isOwner && awaitingRuling > 0;
  const actions = (
    <>
      <Link href={studyPage(id)} className={buttonClass()}>
        Study
      </Link>
      {hasLabels && <ExportButton id={id} awaitingRuling={awaitingRuling} />}
      {disputed > 0 && (
        <Link href={open(DISPUTED)} className={buttonClass(canRule ? "primary" : "plain")}>
          {canRule ? `Adjudicate ${formatCount(awaitingRuling)}` : countOf(disputed, "dispute")}
        </Link>
      )}
    </>
  );
  const people = countOf(countLabellers(annotators), "person", "people");
  const subtitle = `${results.name}: ${countOf(labels, "label")} by ${people}. Every figure opens its traces.`;

  return (
    <>
      <Page title="Results" subtitle={subtitle} actions={actions}>
        {!hasLabels ? (
          <EmptyState title="No labels yet">
            Rates and agreement appear here as people label. The owner invites them from the study's
            page.
          </EmptyState>
        ) : (
          <>
            <Standings results={results} open={open} />
            <RateCharts results={results} open={open} />
            <Agreements results={results} open={open} />
            <AnnotatorsCard people={annotators} open={open} />
          </>
        )}
      </Page>
      <UnsavedNotice />
    </>
  );
}
