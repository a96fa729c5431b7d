import { Choice } from "#components/ui/choice.tsx";
import { Notice } from "#components/ui/notice.tsx";
import type { SharePreview } from "#lib/schema/share/share.ts";
import { countOf } from "#lib/text/wording.ts";
import { describeCredit } from "./credits.tsx";

interface CopyContentsProps {
  preview: SharePreview;
  leftOut: string[];
  onLeftOut: (runs: string[]) => void;
}

/** The runs that go into a copy, and whose data they hold. */
export function CopyContents({ preview, leftOut, onLeftOut }: CopyContentsProps) {
  const { runs, credits, warnings } = preview;
  const isOneLeft = runs.length - leftOut.length === 1;
  const hasChoice = runs.length > 1 && runs.some(({ isOptional }) => isOptional);
  function toggle(id: string, isIn: boolean): void {
    const others = leftOut.filter((other) => other !== id);
    onLeftOut(isIn ? others : [...others, id]);
  }
  return (
    <>
      <p className="-mb-2 font-medium text-xs">Only this goes in</p>
      <ul aria-label="What goes in" className="divide-y rounded-lg border">
        {runs.length === 0 && <li className="px-3 py-1.5">Its figures, and no traces</li>}
        {runs.map(({ id, name, traces, isWhole, isOptional }) => (
          <li key={id} className="flex items-center justify-between gap-3 px-3 py-1.5">
            {hasChoice ? (
              <Choice
                title={name}
                note={isOptional ? undefined : "Cannot be left out"}
                // A faded name would look as if it stayed out.
                className="opacity-100!"
                checked={!leftOut.includes(id)}
                disabled={!isOptional || (isOneLeft && !leftOut.includes(id))}
                onChange={({ target }) => toggle(id, target.checked)}
              />
            ) : (
              <span className="wrap-anywhere min-w-0">{name}</span>
            )}
            <span className="shrink-0 text-muted text-xs tabular-nums">
              {isWhole ? "all" : "only"} {countOf(traces, "trace")}
            </span>
          </li>
        ))}
      </ul>
      {credits.map((credit) => (
        <p key={credit.dataset} className="wrap-anywhere text-muted text-xs">
          {describeCredit(credit)}
          {credit.republishing === "unknown" && ". It is not known whether it may be republished."}
        </p>
      ))}
      {warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
    </>
  );
}
