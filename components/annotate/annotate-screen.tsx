"use client";

import { useEffect, useState } from "react";
import { UnsavedNotice } from "#components/labels/unsaved-notice.tsx";
import { useQueue } from "#components/labels/use-queue.ts";
import { useViewerQuery } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { EmptyState, LoadingState } from "#components/ui/states.tsx";
import { useKeys } from "#components/ui/use-keys.ts";
import type { AnnotationQueue, QueueState } from "#lib/client/annotation-queue.ts";
import type { Workbench } from "#lib/client/source.ts";
import type { StudyBrief } from "#lib/schema/study/annotation.ts";
import { analyseStory } from "#lib/story/analyse-item.ts";
import { AnnotationBar } from "./annotation-bar.tsx";
import { AssignmentView } from "./assignment-view.tsx";
import { Instructions, THE_TASK } from "./instructions.tsx";
import { once } from "./keys.ts";
import { QueueEnd } from "./queue-end.tsx";
import { SessionHeader } from "./session-header.tsx";
import { type Instructed, useInstructed } from "./use-instructed.ts";
import { useMarking } from "./use-marking.ts";
import { useSession } from "./use-session.ts";
import { Welcome } from "./welcome.tsx";

interface QueueProps {
  queue: AnnotationQueue;
  state: QueueState;
  study: StudyBrief;
}

/** The engine remembers recent stories, so playing them out now takes that off the next key. */
function useReadAhead({ held, loaded }: QueueState): void {
  useEffect(() => {
    for (const position of held) {
      const trace = loaded.get(position)?.trace;
      if (trace) analyseStory(trace.story, trace.evidence?.convention, trace.evidence?.events);
    }
  }, [held, loaded]);
}

function Work({ queue, state, study, instructed }: QueueProps & { instructed: Instructed }) {
  const [showsHelp, setShowsHelp] = useState(false);
  const session = useSession({ queue, state, study, isPaused: showsHelp });
  const marking = useMarking(session);
  useReadAhead(state);
  const { current } = session;
  const shared = { session, marking, tags: study.tags };

  function showHelp(): void {
    instructed.noteRead();
    setShowsHelp(true);
  }

  useKeys({ z: once(session.undo), k: once(session.back), "?": once(showHelp) });

  return (
    <>
      <SessionHeader name={study.name} session={session} onHelp={showHelp} />
      {instructed.haveChanged && (
        <div role="status" className="shrink-0 px-3 py-1.5 sm:px-6">
          <Notice>
            The study's lead has changed the instructions.{" "}
            <button type="button" className={LINK_CLASS} onClick={showHelp}>
              Read them
            </button>
          </Notice>
        </div>
      )}
      {current ? (
        <AssignmentView assignment={current} {...shared} />
      ) : (
        <QueueEnd state={state} study={study} session={session} onRetry={() => queue.fill()} />
      )}
      <UnsavedNotice
        onOpen={({ study: id, position }) => id === study.id && session.open(position)}
      />
      {current && <AnnotationBar assignment={current} {...shared} />}
      {showsHelp && (
        <Dialog
          wide
          title="Instructions"
          description={THE_TASK}
          onClose={() => setShowsHelp(false)}
        >
          <Instructions study={study} />
        </Dialog>
      )}
    </>
  );
}

function WelcomeThenWork({ annotator, ...props }: QueueProps & { annotator: string }) {
  const instructed = useInstructed(props.study, annotator);
  if (instructed.isNew) return <Welcome study={props.study} onStart={instructed.noteRead} />;
  return <Work {...props} instructed={instructed} />;
}

function StudyQueue({ workbench, studyId }: { workbench: Workbench; studyId: string }) {
  const [queue, state] = useQueue(workbench, studyId);
  const { data: viewer, isLoading } = useViewerQuery();
  const { study, failure } = state;

  if (study && !isLoading) {
    const annotator = viewer?.annotator ?? "";
    return <WelcomeThenWork queue={queue} state={state} study={study} annotator={annotator} />;
  }
  if (!failure) return <LoadingState what="the study" />;
  return (
    <>
      <EmptyState title="This study could not be opened">
        <p role="alert">{failure.message}</p>
        <Button onClick={() => queue.fill()}>Try again</Button>
      </EmptyState>
      <UnsavedNotice />
    </>
  );
}

export function AnnotateScreen({ studyId }: { studyId: string }) {
  const { workbench } = useSource();
  return workbench && <StudyQueue key={studyId} workbench={workbench} studyId={studyId} />;
}
