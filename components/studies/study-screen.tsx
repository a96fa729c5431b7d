"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { InvitesPanel } from "#components/access/invites-panel.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Page } from "#components/ui/page.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { annotating, studyResults } from "./addresses.ts";
import { ManageCard } from "./manage-card.tsx";
import { PeopleTable } from "./people-table.tsx";
import { SetupCard } from "./setup-card.tsx";
import { StudyProgress } from "./study-progress.tsx";

const POLL_MS = 5000;

export function StudyScreen({ id }: { id: string }) {
  const { workbench } = useSource();
  const owners = useOwnersWorkbench();
  const query = useQuery({
    queryKey: ["studies", "detail", id],
    queryFn: workbench ? () => workbench.getStudy(id) : skipToken,
    staleTime: 0,
    refetchInterval: ({ state }) => state.data !== undefined && POLL_MS,
  });
  const study = query.data;
  if (!study) {
    if (query.isError) return <ErrorState error={query.error} onRetry={query.refetch} />;
    return <LoadingState what="the study" />;
  }

  const { all, finished } = study.traces;
  const subtitle = `A study of ${countOf(all, "trace")}, each for ${countOf(study.overlap, "person", "people")}.`;
  const hasLabels = study.progress.labels > 0;
  const actions = (
    <>
      {owners && finished < all && (
        <Link href={annotating(id)} className={buttonClass()}>
          Label some yourself
        </Link>
      )}
      <Link href={studyResults(id)} className={buttonClass(hasLabels ? "primary" : "plain")}>
        Results
      </Link>
    </>
  );
  return (
    <Page title={study.name} subtitle={subtitle} actions={actions}>
      <div className="grid items-start gap-3.5 lg:grid-cols-[3fr_2fr]">
        <div className="flex min-w-0 flex-col gap-3.5">
          <Card
            title="Progress"
            aside={`${formatCount(finished)} of ${countOf(all, "trace")} finished`}
          >
            <div className="flex flex-col gap-4 px-4 pb-4">
              <StudyProgress study={study} />
              <PeopleTable study={study} />
            </div>
          </Card>
          <InvitesPanel studyId={id} />
        </div>
        <div className="flex min-w-0 flex-col gap-3.5">
          <SetupCard study={study} />
          {owners && <ManageCard study={study} workbench={owners} />}
        </div>
      </div>
    </Page>
  );
}
