import { memo, useState } from "react";
import { describeDevice } from "#components/models/model-text.ts";
import { NO_FOCUS } from "#components/trace/focus.ts";
import { AnswerLine } from "#components/trace/header/answer-line.tsx";
import { VerdictLine } from "#components/trace/header/verdict-line.tsx";
import { TracePanes } from "#components/trace/trace-panes.tsx";
import { CheckerNotice } from "#components/training/checker-notice.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import { type Reply, tokensPerSecond } from "#lib/client/reply.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { ModelFacts } from "#lib/schema/model.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { bareQuestion } from "#lib/trace/item-keys.ts";

const STATUS_TITLES: Record<Reply["status"], string> = {
  running: "Running…",
  done: "Finished",
  stopped: "Stopped before the end",
  failed: "Failed",
};

function describeModel(facts: ModelFacts): string {
  const precision = facts.precision ? ` (${facts.precision})` : "";
  return `${facts.model}${precision} on ${describeDevice(facts)}`;
}

interface ReplyViewProps {
  reply: Reply;
  convention: ConventionName | undefined;
  onConvention: (convention: ConventionName) => void;
}

/** Memoised, so that typing the next story does not check this reply again. */
export const ReplyView = memo(function ReplyView({
  reply,
  convention,
  onConvention,
}: ReplyViewProps) {
  const { status, row, facts, progress, error } = reply;
  const [focus, setFocus] = useState(NO_FOCUS);
  const record = checkRow(row, convention);
  // Half a reply would be judged unclear, then something else with each new word.
  const isDone = status === "done";
  const speed = tokensPerSecond(reply);
  const hasBegun = row.calls.length > 0;

  return (
    <section aria-label="Reply" className="flex flex-1 flex-col gap-3">
      <header className="flex min-h-12 flex-wrap items-end gap-x-8 gap-y-2">
        <div className="wrap-anywhere min-w-0">
          <p className="text-muted text-xs leading-5">
            <span role="status">{STATUS_TITLES[status]}</span>
            {facts && ` · ${describeModel(facts)}`}
            {speed !== null && ` · ${speed.toFixed(speed < 10 ? 1 : 0)} tokens a second`}
          </p>
          <h2 className="font-semibold font-serif text-xl">{bareQuestion(row.question)}</h2>
        </div>
        {isDone && <AnswerLine record={record} />}
        {isDone && (
          <VerdictLine
            record={record}
            onStep={(index) =>
              setFocus({ ...focus, tab: "steps", choice: { part: "step", index } })
            }
          />
        )}
      </header>
      {isDone && facts?.trained?.checkerWasReward && <CheckerNotice names={[facts.trained.name]} />}
      {facts?.fallback && (
        <p className="wrap-anywhere -mt-2 text-muted text-xs">Fell back: {facts.fallback}</p>
      )}
      {error && <Problem>{error}</Problem>}
      {status === "running" && !hasBegun && (
        <div className="rounded-xl border bg-card p-4">
          <ProgressBar progress={progress} waiting="Loading the model" />
        </div>
      )}
      {hasBegun && (
        <div className="flex flex-col lg:min-h-96 lg:grow lg:basis-0">
          <TracePanes
            record={record}
            calls={row.calls}
            streaming={status === "running"}
            showsChecks={isDone}
            focus={focus}
            onFocus={setFocus}
            conventions={{ onTry: onConvention }}
          />
        </div>
      )}
    </section>
  );
});
