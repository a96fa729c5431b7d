"use client";

import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type SyntheticEvent, useState } from "react";
import { useNavigation } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Page } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import { splitAddress, useEagerAddress } from "#components/ui/use-eager-address.ts";
import type { Workbench } from "#lib/client/source.ts";
import { facetsQuery } from "#lib/client/trace-queries.ts";
import { filterFromParams } from "#lib/query/traces/filter.ts";
import { SampleRequest } from "#lib/schema/study/study.ts";
import { newStudyFrom, studyPage } from "./addresses.ts";
import { BriefingFields } from "./briefing-fields.tsx";
import { DrawSummary } from "./draw-summary.tsx";
import { PracticeFields } from "./practice-fields.tsx";
import { SampleFields } from "./sample-fields.tsx";
import { SourceFields } from "./source-fields.tsx";
import { EMPTY_DRAFT, requestOf, type StudyDraft, sampleOf } from "./study-draft.ts";

function StudyForm({ workbench }: { workbench: Workbench }) {
  const { params, navigate } = useNavigation();
  const queryClient = useQueryClient();
  const [address, setAddress] = useEagerAddress(newStudyFrom(filterFromParams(params)));
  const filter = filterFromParams(splitAddress(address).params);
  const [draft, setDraft] = useState(EMPTY_DRAFT);

  const counts = useQuery({
    ...facetsQuery(useSource(), filter),
    placeholderData: keepPreviousData,
  });
  const sample = sampleOf(draft, filter);
  const preview = useQuery({
    queryKey: ["study-preview", sample],
    queryFn: () => workbench.previewSample(sample),
    enabled: SampleRequest.safeParse(sample).success,
    placeholderData: keepPreviousData,
  });
  const create = useMutation({
    mutationFn: () => workbench.createStudy(requestOf(draft, filter)),
    onSuccess: ({ id }) => {
      void queryClient.invalidateQueries({ queryKey: ["studies"] });
      navigate(studyPage(id));
    },
  });

  function onChange(change: Partial<StudyDraft>): void {
    setDraft((old) => ({ ...old, ...change }));
    if (create.isError) create.reset();
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    create.mutate();
  }

  if (counts.isLoadingError) return <ErrorState error={counts.error} onRetry={counts.refetch} />;
  if (!counts.data) return <LoadingState what="runs" />;
  const fields = { draft, onChange, filter, facets: counts.data.facets };
  const problem = preview.data?.problem ?? (create.error ?? preview.error)?.message;
  return (
    <form
      onSubmit={submit}
      className="grid items-start gap-3.5 lg:grid-cols-[minmax(0,52rem)_minmax(22rem,32rem)]"
    >
      <div className="flex min-w-0 flex-col gap-3.5">
        <SourceFields
          {...fields}
          preview={preview.data}
          onFilter={(next) => setAddress(newStudyFrom(next))}
        />
        <SampleFields {...fields} />
        <BriefingFields {...fields} />
        <PracticeFields {...fields} />
      </div>
      <Card title="What will be drawn" className="lg:sticky lg:top-4">
        <div className="flex flex-col gap-3 px-4 pb-4">
          {preview.data && <DrawSummary preview={preview.data} draft={draft} />}
          {preview.isLoading && <LoadingState what="the count" />}
          {problem && <Problem>{problem}</Problem>}
          <Button
            type="submit"
            tone="primary"
            disabled={create.isPending || create.isSuccess || Boolean(preview.data?.problem)}
          >
            Create study
          </Button>
          <p className="text-muted text-xs">
            You invite people next. Only the name and the instructions can be corrected afterwards.
          </p>
        </div>
      </Card>
    </form>
  );
}

export function NewStudyScreen() {
  const { workbench } = useSource();
  return (
    <Page title="New study" subtitle="Draw a sample of traces for people to label blind.">
      {workbench && <StudyForm workbench={workbench} />}
    </Page>
  );
}
