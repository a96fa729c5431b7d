import { useMutation } from "@tanstack/react-query";
import { Link } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import { InputField, SelectField, TextAreaField } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { GeneralRule } from "#lib/query/rules/grouping.ts";
import { readSetFile } from "#lib/query/rules/set-text.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { MOST_RULES_IN_SET, type RuleSet, RuleSetContent } from "#lib/schema/rules/rule-set.ts";
import { useRulesHref } from "./addresses.ts";
import { useRuleFigures } from "./bank-figures.tsx";
import { SoundnessMark, Working } from "./holding.tsx";
import { SetActions } from "./set-actions.tsx";
import { SetReport } from "./set-report.tsx";
import type { SetDraft } from "./use-set-draft.ts";

const LARGEST_FILE = 500_000;

async function loadSet(file: File): Promise<RuleSetContent> {
  const content = file.size <= LARGEST_FILE && readSetFile(await file.text(), file.name);
  const { data } = RuleSetContent.safeParse(content);
  if (data) return data;
  throw new TomscopeError(
    "bad-file",
    `${file.name} is not a rule set. Choose a text file with one rule a line, ${MOST_RULES_IN_SET} at most.`,
  );
}

function MemberMark({ rule }: { rule: GeneralRule }) {
  const figures = useRuleFigures(rule, true);
  return figures ? <SoundnessMark figures={figures} /> : <Working />;
}

function Members({ draft }: { draft: SetDraft }) {
  const rulesHref = useRulesHref();
  const numbered = draft.members.map((member, index) => ({ ...member, number: index + 1 }));
  return (
    <ol
      aria-label="How each rule was read"
      className="grid list-decimal gap-1 pl-5 text-muted text-xs empty:hidden"
    >
      {numbered.map(({ text, group, number }) => (
        <li key={number} className="wrap-anywhere">
          {group.logic ? (
            <MemberMark rule={group} />
          ) : (
            <strong className="font-semibold text-warn">Not tested</strong>
          )}{" "}
          <Link href={rulesHref({ try: text }, draft.id)} className="hover:underline">
            {group.logic ? group.key : group.reason}
          </Link>
        </li>
      ))}
    </ol>
  );
}

interface SetCardProps {
  sets: RuleSet[];
  draft: SetDraft;
  onOpen: (id: string | null) => void;
  onNew: (content: RuleSetContent) => void;
}

export function SetCard({ sets, draft, onOpen, onNew }: SetCardProps) {
  const load = useMutation({ mutationFn: loadSet, onSuccess: onNew });
  const loader = (
    <label
      className={`relative cursor-pointer rounded outline-accent has-focus-visible:outline-2 ${LINK_CLASS}`}
    >
      Load a file
      <input
        type="file"
        accept=".txt,.md,text/plain"
        className="sr-only"
        onChange={({ target }) => {
          if (target.files?.[0]) load.mutate(target.files[0]);
          target.value = "";
        }}
      />
    </label>
  );

  return (
    <Card title="Rule set" aside={loader}>
      <div className="flex flex-col gap-3 px-4 pb-4">
        {load.error && <Problem>{load.error.message}</Problem>}
        <div className="flex gap-2">
          {sets.length > 0 && (
            <SelectField
              label="Open"
              className="flex-1"
              value={draft.id ?? ""}
              onChange={({ target }) => onOpen(target.value || null)}
            >
              <option value="">A new set</option>
              {sets.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </SelectField>
          )}
          <InputField
            label="Name"
            className="flex-1"
            value={draft.name}
            onChange={({ target }) => draft.edit({ name: target.value })}
          />
        </div>
        <TextAreaField
          label="Rules, one a line"
          className="pointer-fine:[&_textarea]:text-sm"
          rows={Math.min(12, 2 + 2 * draft.members.length)}
          placeholder="Type here, or add rules with +"
          value={draft.text}
          onChange={({ target }) => draft.edit({ text: target.value })}
        />
        <SetActions key={draft.id} draft={draft} onOpen={onOpen} />
        <Members draft={draft} />
        <SetReport groups={draft.members.map(({ group }) => group)} />
      </div>
    </Card>
  );
}
