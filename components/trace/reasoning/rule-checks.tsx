import clsx from "clsx";
import { Check, Dot, type LucideIcon, Minus, X } from "lucide-react";
import type { MouseEvent } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { rulesHref } from "#components/rules/addresses.ts";
import { describeHolding, SoundnessMark, useHolding, Working } from "#components/rules/holding.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { GeneralRule, GroupedRule } from "#lib/query/rules/grouping.ts";
import { everFails } from "#lib/query/rules/holding.ts";
import { LONGEST_RULE } from "#lib/rules/read/read-rule.ts";
import type { Rule, RuleStatus } from "#lib/schema/record.ts";
import { RULE_STATUS_TITLES } from "#lib/schema/rules/rule-names.ts";
import type { Palette } from "../palette.ts";
import { Passage } from "../text/passage.tsx";
import { describeFirings, someOf } from "./rule-findings.ts";

const LOOKS: Record<RuleStatus, { Icon: LucideIcon; colour: string }> = {
  holds: { Icon: Check, colour: "text-good" },
  fails: { Icon: X, colour: "text-bad" },
  idle: { Icon: Minus, colour: "text-muted" },
  unchecked: { Icon: Dot, colour: "text-muted" },
};

function Mark({ look, children }: { look: RuleStatus; children: string }) {
  const { Icon, colour } = LOOKS[look];
  return (
    <strong className={clsx("font-semibold", colour)}>
      <Icon aria-hidden strokeWidth={3} className="mr-1 inline size-3" />
      {children}
    </strong>
  );
}

/** A click anywhere else in the row chooses the rule. */
function keepFromRow(event: MouseEvent): void {
  event.stopPropagation();
}

function Prediction({ rule: { predicts, followed }, palette }: { rule: Rule; palette: Palette }) {
  if (predicts === null) return null;
  return (
    <p>
      {followed !== null && (
        <Mark look={followed ? "holds" : "fails"}>{followed ? "Followed." : "Not followed."}</Mark>
      )}{" "}
      It predicts <Passage text={predicts} palette={palette} />
    </p>
  );
}

function Elsewhere({
  rule,
  onCounterexample,
}: {
  rule: GeneralRule;
  onCounterexample: () => void;
}) {
  const figures = useHolding(rule);
  if (!figures) return <Working>Trying it on generated stories…</Working>;
  if (!everFails(figures)) return <>{describeHolding(figures)}.</>;
  return (
    <>
      <SoundnessMark figures={figures} /> · {describeHolding(figures)}.{" "}
      <button
        type="button"
        className={clsx(LINK_CLASS, "mr-1.5")}
        onClick={(event) => {
          keepFromRow(event);
          onCounterexample();
        }}
      >
        Counterexample
      </button>
    </>
  );
}

interface RuleChecksProps extends GroupedRule {
  palette: Palette;
  /** The names of the trace's other rules that contradict it in this story. */
  conflicts: string[];
  isChosen: boolean;
  /** The rule of a reply that is not stored has no group in the library. */
  isStored: boolean;
  onCounterexample: (rule: GeneralRule) => void;
}

/** What running a rule showed: in this story, for this question, and on generated stories. */
export function RuleChecks({
  rule,
  group,
  palette,
  conflicts,
  isChosen,
  isStored,
  onCounterexample,
}: RuleChecksProps) {
  const hasLibrary = useSource().workbench !== null;
  const { status, reason, meaning, firings } = rule;
  const view =
    isStored && group.logic ? { group: group.key } : { try: rule.text.slice(0, LONGEST_RULE + 1) };
  return (
    <div className="wrap-anywhere mt-1.5 grid gap-0.5 font-sans text-muted text-xs">
      <p>
        <Mark look={status}>{RULE_STATUS_TITLES[status] + (firings.length > 0 ? "" : ".")}</Mark>{" "}
        {describeFirings(firings)} {status !== "holds" && reason}
      </p>
      <Prediction rule={rule} palette={palette} />
      {conflicts.length > 0 && (
        <p>
          <Mark look="fails">Conflicts</Mark> with {someOf(conflicts)} in this story.
        </p>
      )}
      <p>
        {group.logic && <Elsewhere rule={group} onCounterexample={() => onCounterexample(group)} />}{" "}
        {hasLibrary && (
          <Link
            href={rulesHref(view)}
            onClick={keepFromRow}
            className={clsx(LINK_CLASS, "whitespace-nowrap")}
          >
            {group.logic ? "In the library" : "Reword it"}
          </Link>
        )}
      </p>
      {meaning !== null && isChosen && <p>Read as: {meaning}</p>}
    </div>
  );
}
