"use client";

import { useEffect, useState } from "react";
import { recall, remember } from "#components/labels/browser-memory.ts";
import { UnsavedNotice } from "#components/labels/unsaved-notice.tsx";
import { useQueue } from "#components/labels/use-queue.ts";
import { useViewerQuery } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { EmptyState, LoadingState } from "#components/ui/states.tsx";
import { useKeys } from "#components/ui/use-keys.ts";
import type { AnnotationQueue, QueueState } from "#lib/client/annotation-queue.ts";
import type { Workbench } from "#lib/client/source.ts";
import type { StudyBrief } from "#lib/schema/study/annotation.ts";
import { analyseStory } from "#lib/story/analyse-item.ts";
import { countOf } from "#lib/text/wording.ts";
import { AnnotationBar } from "./annotation-bar.tsx";
import { AssignmentView } from "./assignment-view.tsx";
import { Instructions, THE_TASK } from "./instructions.tsx";
import { once } from "./keys.ts";
import { QueueEnd } from "./queue-end.tsx";
import { SessionHeader } from "./session-header.tsx";
import { useMarking } from "./use-marking.ts";
import { useSession } from "./use-session.ts";

const INSTRUCTED_PREFIX = "tomscope.instructed.";

interface WorkProps {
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

function Work({ queue, state, study }: WorkProps) {
  const [showsHelp, setShowsHelp] = useState(false);
  const session = useSession({ queue, state, study, isPaused: showsHelp });
  const marking = useMarking(session);
  useReadAhead(state);
  const { current } = session;
  const shared = { session, marking, tags: study.tags };
  useKeys({ z: once(session.undo), k: once(session.back), "?": once(() => setShowsHelp(true)) });

  return (
    <>
      <SessionHeader name={study.name} session={session} onHelp={() => setShowsHelp(true)} />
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

function outlookOf({ isOpen, remaining }: StudyBrief): string {
  if (!isOpen) return "This study is closed.";
  return remaining > 0 ? `Up to ${countOf(remaining, "trace")}.` : "No trace is free just now.";
}

function Welcome({ study, onStart }: { study: StudyBrief; onStart: () => void }) {
  return (
    <>
      <section
        aria-label="Instructions"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        <div className="mx-auto max-w-3xl px-4 py-6">
          <h1 className="wrap-anywhere font-semibold font-serif text-2xl">{study.name}</h1>
          <p className="mt-2 text-base">{THE_TASK}</p>
          <Instructions study={study} />
        </div>
      </section>
      <div className="shrink-0 border-t bg-card">
        <div className="mx-auto flex max-w-3xl items-center justify-between gap-4 px-4 py-2.5">
          <p className="text-muted">{outlookOf(study)} You can read this again at any time.</p>
          <Button tone="primary" onClick={onStart}>
            {study.isOpen ? "Start labelling" : "Continue"}
          </Button>
        </div>
      </div>
    </>
  );
}

/** Somebody who has labelled nothing yet reads the instructions first, once. */
function WelcomeThenWork({ annotator, ...props }: WorkProps & { annotator: string }) {
  const { study } = props;
  const key = INSTRUCTED_PREFIX + study.id;
  const [isNew, setIsNew] = useState(() => study.labelled === 0 && recall(key) !== annotator);

  function start(): void {
    remember(key, annotator);
    setIsNew(false);
  }

  return isNew ? <Welcome study={study} onStart={start} /> : <Work {...props} />;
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
