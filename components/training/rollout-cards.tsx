import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { OutcomeMark } from "#components/trace/header/outcome-mark.tsx";
import { ListedVerdict } from "#components/trace/header/verdict-line.tsx";
import { tracePath } from "#components/trace/trace-address.ts";
import { LINK_CLASS } from "#components/ui/page.tsx";
import {
  type Answers,
  MOST_SHOWN_CHARACTERS,
  type ShownRollout,
} from "#lib/schema/training/training-views.ts";
import { isWholePrompt } from "#lib/trace/item-keys.ts";
import { formatReward } from "./training-text.ts";

const SCROLLS = "wrap-anywhere overflow-y-auto whitespace-pre-wrap";

function RolloutCard({ rollout, heading }: { rollout: ShownRollout; heading: ReactNode }) {
  const { id, output, isCut, outcome, verdict, reward, parts } = rollout;
  const earned = Object.entries(parts).flatMap(([name, value]) =>
    value === null ? [] : `${name} ${formatReward(value)}`,
  );
  return (
    <li className="flex min-w-0 flex-col rounded-lg border">
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b px-3 py-2">
        <h3 className="mr-auto font-semibold tabular-nums">{heading}</h3>
        <OutcomeMark outcome={outcome} />
        <ListedVerdict traceId={id} verdict={verdict} />
      </header>
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
        tabIndex={0}
        className={clsx(SCROLLS, "max-h-96 grow px-3 py-2 font-mono text-xs leading-5")}
      >
        {output}
        {isCut && <span className="text-muted"> … Open the trace for the rest.</span>}
      </pre>
      <footer className="flex items-end gap-3 border-t px-3 py-2 text-muted text-xs tabular-nums">
        <p className="wrap-anywhere mr-auto">
          {reward !== null && (
            <span className="block font-medium text-ink">Reward {formatReward(reward)}</span>
          )}
          {earned.join(" · ")}
        </p>
        <Link href={tracePath(id)} className={clsx(LINK_CLASS, "shrink-0 text-ink")}>
          Open trace
        </Link>
      </footer>
    </li>
  );
}

interface RolloutCardsProps {
  label: string;
  answers: Answers;
  headingOf: (rollout: ShownRollout) => ReactNode;
}

/** A question, and some answers to it side by side. */
export function RolloutCards({ label, answers, headingOf }: RolloutCardsProps) {
  const { story, question, answer, rollouts } = answers;
  return (
    <>
      <div className="max-w-4xl font-serif text-base">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus */}
        <p tabIndex={0} className={clsx(SCROLLS, "max-h-44")}>
          {story.slice(0, MOST_SHOWN_CHARACTERS)}
          {story.length > MOST_SHOWN_CHARACTERS && "…"}
        </p>
        <p className="wrap-anywhere mt-1 line-clamp-4">
          {!isWholePrompt(answers) && <span className="mr-2 font-semibold">{question}</span>}{" "}
          {answer !== null && (
            <span className="font-sans text-muted text-sm">True answer: {answer}</span>
          )}
        </p>
      </div>
      <ol
        aria-label={label}
        className="grid grid-cols-[repeat(auto-fit,minmax(min(16rem,100%),1fr))] gap-3"
      >
        {rollouts.map((rollout) => (
          <RolloutCard key={rollout.id} rollout={rollout} heading={headingOf(rollout)} />
        ))}
      </ol>
    </>
  );
}
