import clsx from "clsx";
import { Check, Dot, type LucideIcon, X } from "lucide-react";
import type { Claim, ClaimStatus } from "#lib/schema/record.ts";

/** A step that loops can make thousands of claims. */
const MOST_REASONS = 8;

const LOOKS: Record<ClaimStatus, { Icon: LucideIcon; colour: string; title: string }> = {
  true: { Icon: Check, colour: "text-good", title: "True of the story" },
  false: { Icon: X, colour: "text-bad", title: "False of the story" },
  unchecked: { Icon: Dot, colour: "text-muted", title: "Not checked" },
};

export function StatusMark({ status, className }: { status: ClaimStatus; className: string }) {
  const { Icon, colour, title } = LOOKS[status];
  return (
    <span role="img" aria-label={title} title={title} className="shrink-0">
      <Icon aria-hidden strokeWidth={3} className={clsx("inline", colour, className)} />
    </span>
  );
}

/** False ones first, as they decide the step. */
function reasonsOf(claims: Claim[]): Claim[] {
  const distinct = new Map(claims.map((claim) => [`${claim.status} ${claim.reason}`, claim]));
  return [...distinct.values()].sort(
    (a, b) => Number(b.status === "false") - Number(a.status === "false"),
  );
}

export function ClaimReasons({ claims, isFirstError }: { claims: Claim[]; isFirstError: boolean }) {
  const reasons = reasonsOf(claims);
  if (reasons.length === 0) return null;

  return (
    <div className="wrap-anywhere mt-0.5 flex flex-wrap gap-x-3 gap-y-0.5 font-sans text-muted text-xs">
      {isFirstError && <strong className="-mr-1.5 font-semibold text-bad">First error.</strong>}
      {reasons.slice(0, MOST_REASONS).map(({ status, reason, text }) => (
        <p key={`${status} ${reason}`} title={`“${text}”`}>
          {reasons.length > 1 && <StatusMark status={status} className="mr-1 size-3" />}
          {reason}
        </p>
      ))}
      {reasons.length > MOST_REASONS && <p>and {reasons.length - MOST_REASONS} more</p>}
    </div>
  );
}
