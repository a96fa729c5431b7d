"use client";

import { skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { InvitesPanel } from "#components/access/invites-panel.tsx";
import { DeleteButton } from "#components/manage/manage-actions.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Page } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { StudyDetail } from "#lib/schema/study/study.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { annotating, studyResults } from "./addresses.ts";
import { PeopleTable } from "./people-table.tsx";
import { SetupCard } from "./setup-card.tsx";
import { StudyProgress } from "./study-progress.tsx";

const POLL_MS = 5000;

function OpenSwitch({
  study: { id, name, isOpen },
  workbench,
}: {
  study: StudyDetail;
  workbench: Workbench;
}) {
  const queryClient = useQueryClient();
  const change = useMutation({
    mutationFn: () => workbench.setStudyOpen(id, !isOpen),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["studies"] }),
  });
  return (
    <>
      <div className="flex items-center justify-between gap-4 border-t pt-3">
        <p className="text-muted text-xs">
          A closed study hands out no more traces. Labels that are on their way are still kept.
        </p>
        <Button disabled={change.isPending} onClick={() => change.mutate()}>
          {isOpen ? "Close study" : "Reopen study"}
        </Button>
      </div>
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted text-xs">
          Deleting it also deletes its labels. You are asked first.
        </p>
        <DeleteButton
          workbench={workbench}
          kind="studies"
          id={id}
          name={name}
          afterwards="/annotate"
        />
      </div>
      {change.error && <Problem>{change.error.message}</Problem>}
    </>
  );
}

export function StudyScreen({ id }: { id: string }) {
  const { workbench } = useSource();
  const owners = useOwnersWorkbench();
  const {
    data: study,
    error,
    refetch,
  } = useQuery({
    queryKey: ["studies", "detail", id],
    queryFn: workbench ? () => workbench.getStudy(id) : skipToken,
    staleTime: 0,
    refetchInterval: ({ state }) => state.data !== undefined && POLL_MS,
  });
  if (!study)
    return error ? (
      <ErrorState error={error} onRetry={refetch} />
    ) : (
      <LoadingState what="the study" />
    );

  const { all, finished } = study.traces;
  const subtitle = `A study of ${countOf(all, "trace")}, each for ${countOf(study.overlap, "person", "people")}.`;
  const actions = (
    <>
      <Link href={studyResults(id)} className={buttonClass()}>
        Results
      </Link>
      {owners && (
        <Link href={annotating(id)} className={buttonClass("primary")}>
          Annotate
        </Link>
      )}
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
              {owners && <OpenSwitch study={study} workbench={owners} />}
            </div>
          </Card>
          <InvitesPanel studyId={id} />
        </div>
        <SetupCard study={study} />
      </div>
    </Page>
  );
}
