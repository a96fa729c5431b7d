"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { Link } from "#components/providers/navigation.tsx";
import { useViewerQuery } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Page } from "#components/ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import { NO_FILTER } from "#lib/query/traces/filter.ts";
import type { Viewer } from "#lib/schema/access/viewer.ts";
import type { StudyBrief } from "#lib/schema/study/annotation.ts";
import type { Study } from "#lib/schema/study/study.ts";
import { formatCount } from "#lib/text/wording.ts";
import { annotating, studyPage, studyResults } from "./addresses.ts";
import { NewStudyLink } from "./new-study-link.tsx";
import { StudyProgress } from "./study-progress.tsx";

function describeOwn({ isOpen, labelled, remaining }: StudyBrief): string {
  const own = `You have labelled ${formatCount(labelled)}.`;
  if (!isOpen) return `${own} The study is closed.`;
  return remaining > 0
    ? `${own} Up to ${formatCount(remaining)} to go.`
    : `${own} None is left for you just now.`;
}

/** An annotator has only the brief, and a viewer only the study. The owner has both. */
function StudyRow({
  id,
  name,
  brief,
  study,
}: {
  id: string;
  name: string;
  brief?: StudyBrief;
  study?: Study;
}) {
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-3 px-4 py-3">
      <div className="min-w-0 grow basis-64">
        <h2 className="wrap-anywhere font-semibold font-serif text-lg">
          <Link href={study ? studyPage(id) : annotating(id)} className="hover:underline">
            {name}
          </Link>
        </h2>
        {brief && <p className="text-muted">{describeOwn(brief)}</p>}
      </div>
      {study && (
        <div className="flex w-full sm:w-64">
          <StudyProgress study={study} />
        </div>
      )}
      <div className="flex gap-2">
        {study && brief && (
          <Link href={studyPage(id)} className={buttonClass()}>
            Manage
          </Link>
        )}
        {study && (
          <Link href={studyResults(id)} className={buttonClass()}>
            Results
          </Link>
        )}
        {brief && (
          <Link
            href={annotating(id)}
            className={buttonClass(brief.remaining > 0 ? "primary" : "plain")}
          >
            Annotate
          </Link>
        )}
      </div>
    </li>
  );
}

function StudyList({ role }: { role: Viewer["role"] }) {
  const { workbench } = useSource();
  const briefs = useQuery({
    queryKey: ["studies", "queues"],
    queryFn: workbench && role !== "viewer" ? () => workbench.listQueues() : skipToken,
    staleTime: 0,
  });
  const studies = useQuery({
    queryKey: ["studies", "list"],
    queryFn: workbench && role !== "annotator" ? () => workbench.listStudies() : skipToken,
    staleTime: 0,
  });
  const failed = [briefs, studies].find(({ isLoadingError }) => isLoadingError);
  if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
  const listed = role === "annotator" ? briefs.data : studies.data;
  if (!listed) return <LoadingState what="studies" />;
  if (listed.length === 0) {
    return (
      <EmptyState title="No studies yet">
        <p>
          {role === "owner"
            ? "A study is a sample of traces that several people label blind. It gives shortcut rates, and shows how far people agree."
            : "Studies appear here once their lead shares them with you. Ask for a link."}
        </p>
        <NewStudyLink filter={NO_FILTER} />
      </EmptyState>
    );
  }
  return (
    <ul className="divide-y rounded-xl border bg-card">
      {listed.map(({ id, name }) => (
        <StudyRow
          key={id}
          id={id}
          name={name}
          brief={briefs.data?.find((brief) => brief.id === id)}
          study={studies.data?.find((study) => study.id === id)}
        />
      ))}
    </ul>
  );
}

export function StudyListScreen() {
  const { data: viewer, error, refetch } = useViewerQuery();
  return (
    <Page
      title="Annotate"
      subtitle="In a study, people read how a model reasoned and say whether it tracked beliefs."
      actions={<NewStudyLink filter={NO_FILTER} />}
    >
      {viewer && <StudyList role={viewer.role} />}
      {!viewer &&
        (error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState what="studies" />)}
    </Page>
  );
}
