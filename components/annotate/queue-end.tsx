import { useOutbox } from "#components/labels/use-outbox.ts";
import { Link } from "#components/providers/navigation.tsx";
import { Button } from "#components/ui/button.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { LoadingState } from "#components/ui/states.tsx";
import { takeFocus } from "#components/ui/take-focus.ts";
import type { QueueState } from "#lib/client/annotation-queue.ts";
import type { StudyBrief } from "#lib/schema/study/annotation.ts";
import { countOf } from "#lib/text/wording.ts";
import { Moves } from "./annotation-bar.tsx";
import type { Session } from "./use-session.ts";

interface QueueEndProps {
  state: QueueState;
  study: StudyBrief;
  session: Session;
  onRetry: () => void;
}

interface Ending {
  title: string;
  advice: string;
  mayChange: boolean;
}

/** `null` while more traces are on their way. */
function endingOf({ state, study, session }: QueueEndProps, isStuck: boolean): Ending | null {
  if (state.failure || isStuck) {
    const advice = `${state.failure?.message ?? ""} You will go on from here once your labels are saved and the server answers.`;
    return { title: "No more traces can be loaded for now", advice, mayChange: true };
  }
  if (session.isMoving || session.labelled < session.total) return null;
  if (!study.isOpen) {
    const advice = "Your labels are kept. You can look back at them, but not change them.";
    return { title: "This study is closed", advice, mayChange: false };
  }
  if (state.othersHold) {
    const advice = "If they leave any unlabelled, those come to you. Wait here, or look in later.";
    return { title: "Others hold the rest", advice, mayChange: true };
  }
  return { title: "That was the last one", advice: "Thank you.", mayChange: false };
}

export function QueueEnd(props: QueueEndProps) {
  const { session, onRetry } = props;
  const { pending, trouble } = useOutbox();
  const ending = endingOf(props, trouble !== null || pending.some(({ refusal }) => refusal));
  if (!ending) return <LoadingState what="the next trace" />;

  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-4 overflow-y-auto px-6 py-8 text-center">
      <h1
        key={ending.title}
        ref={takeFocus}
        tabIndex={-1}
        className="font-semibold font-serif text-2xl outline-none"
      >
        {ending.title}
      </h1>
      <p className="text-muted">
        You have labelled {countOf(session.labelled, "trace")}. {ending.advice}
      </p>
      <div className="flex flex-wrap items-center justify-center gap-1.5">
        <Moves session={session} />
        {ending.mayChange && <Button onClick={onRetry}>Check again</Button>}
      </div>
      <Link href="/annotate" className={`${LINK_CLASS} py-3`}>
        Your studies
      </Link>
    </div>
  );
}
