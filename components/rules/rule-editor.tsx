import { useDeferredValue, useMemo } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import { TextAreaField } from "#components/ui/field.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { groupRule } from "#lib/query/rules/grouping.ts";
import { countOf } from "#lib/text/wording.ts";
import { AddButton } from "./add-button.tsx";
import { useRulesHref } from "./addresses.ts";
import { type Catalogue, STARTERS } from "./catalogue.ts";
import { RuleReport } from "./rule-report.tsx";
import type { SetDraft } from "./use-set-draft.ts";

interface RuleEditorProps {
  text: string;
  onText: (text: string) => void;
  catalogue: Catalogue;
  draft: SetDraft;
}

export function RuleEditor({ text, onText, catalogue, draft }: RuleEditorProps) {
  const rulesHref = useRulesHref();
  const settled = useDeferredValue(text).trim();
  const rule = useMemo(() => (settled === "" ? null : groupRule(settled)), [settled]);
  const group = catalogue.groups.find(({ key }) => key === rule?.key);

  return (
    <Card title="Try a rule">
      <div className="flex flex-col gap-3 px-4 pb-4">
        <TextAreaField
          label="An if-then rule, in your own words"
          rows={text === "" ? 1 : 2}
          value={text}
          placeholder="If someone leaves before an object is moved, then…"
          onChange={(event) => onText(event.target.value)}
        />
        <div aria-live="polite" className="empty:hidden">
          {rule?.logic === null && (
            <Notice>
              <strong className="font-semibold">Not tested.</strong> {rule.reason} Rules can speak
              of one object, and of who is there, leaves, sees a move, is told, trusts, believes and
              looks. For instance: “{STARTERS[0]?.wording}”
            </Notice>
          )}
          {rule?.logic && (
            <div className="flex flex-wrap items-center justify-between gap-2">
              <p className="min-w-0 flex-1 basis-64">
                <span className="text-muted">Read as </span>
                <span className="font-serif text-base">{rule.key}</span>{" "}
                {group && (
                  <Link
                    href={rulesHref({ group: group.key }, draft.id)}
                    className={`text-muted text-xs ${LINK_CLASS}`}
                  >
                    Models wrote it {countOf(group.written, "time")}
                  </Link>
                )}
              </p>
              <AddButton ruleKey={rule.key} wording={settled} draft={draft} />
            </div>
          )}
        </div>
        {rule?.logic && <RuleReport rule={rule} rivals={catalogue.rivals} />}
      </div>
    </Card>
  );
}
