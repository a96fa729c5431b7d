import { CircleHelp } from "lucide-react";
import { Progress } from "radix-ui";
import { SaveStatus } from "#components/labels/save-status.tsx";
import { Button } from "#components/ui/button.tsx";
import { formatCount } from "#lib/text/wording.ts";
import type { Session } from "./use-session.ts";

interface SessionHeaderProps {
  name: string;
  session: Session;
  onHelp: () => void;
}

function standingOf({ current, mine, wouldSkip, isReadOnly }: Session): string | null {
  if (!current) return null;
  if (isReadOnly) return "Study closed: read only";
  if (current.isPractice) return "Practice";
  if (mine.label !== null) return "Already labelled";
  return current.isSkipped && !wouldSkip ? "Skipped" : null;
}

export function SessionHeader({ name, session, onHelp }: SessionHeaderProps) {
  const { labelled, total, news } = session;
  const percent = total === 0 ? 0 : (100 * labelled) / total;
  const progress = `${formatCount(labelled)} of ${formatCount(total)} labelled`;
  const standing = standingOf(session);

  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-3 px-3 pt-1.5 text-[0.8125rem] text-muted sm:px-6">
      <span className="max-w-64 truncate font-medium text-ink max-sm:hidden">{name}</span>
      <Progress.Root
        aria-label="Progress"
        value={percent}
        getValueLabel={() => progress}
        className="h-1.5 w-16 overflow-hidden rounded-full bg-line lg:w-32"
      >
        <Progress.Indicator style={{ width: `${percent}%` }} className="h-full bg-accent" />
      </Progress.Root>
      <p role="status" className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3">
        <span className="whitespace-nowrap tabular-nums">{progress}</span>
        {standing && (
          <span className="whitespace-nowrap rounded-full bg-accent-soft px-2 py-0.5 font-medium text-accent text-xs">
            {standing}
          </span>
        )}
        <span className="wrap-anywhere">{news}</span>
      </p>
      <SaveStatus />
      <Button tone="quiet" className="-mr-2 px-2!" aria-keyshortcuts="?" onClick={onHelp}>
        <CircleHelp aria-hidden className="size-4" />
        <span className="max-sm:sr-only">Instructions</span>
      </Button>
    </div>
  );
}
