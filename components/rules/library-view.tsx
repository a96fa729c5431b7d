import { useState } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { listHref } from "#components/trace/trace-address.ts";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { RuleLibrary } from "#lib/schema/rules/rule-library.ts";
import { PARTICULAR, UNGROUPED_TITLES, UNREAD } from "#lib/schema/rules/rule-names.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { useRulesHref } from "./addresses.ts";
import { type LibraryRule, STARTERS } from "./catalogue.ts";
import { RuleTable } from "./rule-table.tsx";
import type { SetDraft } from "./use-set-draft.ts";

const GROUPS_PER_PAGE = 20;

const SET_ASIDE = {
  simulator: "written by the simulator, which is not a model",
  probes: "written in story probes, which repeat a story",
};

interface LibraryViewProps {
  library: RuleLibrary;
  groups: LibraryRule[];
  draft: SetDraft;
}

export function LibraryView({ library, groups, draft }: LibraryViewProps) {
  const rulesHref = useRulesHref();
  const [shown, setShown] = useState(GROUPS_PER_PAGE);
  const ungrouped = ([UNREAD, PARTICULAR] as const).filter((key) => library[key] > 0);
  const summary = (
    <span className="flex flex-wrap gap-x-3">
      {countOf(library.written, "rule")}, {countOf(library.totalGroups, "group")}
      {ungrouped.map((key) => (
        <Link key={key} href={rulesHref({ group: key }, draft.id)} className={LINK_CLASS}>
          {UNGROUPED_TITLES[key]}: {formatCount(library[key])}
        </Link>
      ))}
    </span>
  );

  return (
    <>
      <Card title="Written by models" aside={library.written > 0 && summary}>
        {groups.length > 0 ? (
          <RuleTable rules={groups.slice(0, shown)} draft={draft} />
        ) : (
          <p className="px-4 pb-4 text-muted">
            No model has written a rule that can be tested yet. Start a run with the rules strategy
            under{" "}
            <Link href="/runs" className={LINK_CLASS}>
              Runs
            </Link>
            , or import one.
          </p>
        )}
        {shown < library.totalGroups && (
          <div className="flex items-center gap-3 border-t px-4 py-2 text-muted text-xs">
            {shown < groups.length && (
              <Button onClick={() => setShown(shown + GROUPS_PER_PAGE)}>Show more</Button>
            )}
            The {Math.min(shown, groups.length)} most written of {formatCount(library.totalGroups)}
          </div>
        )}
        {library.setAside.map(({ source, written, runs }) => (
          <p key={source} className="border-t px-4 py-2 text-muted text-xs">
            Not counted:{" "}
            <Link href={listHref({ q: "", facets: { run: runs } })} className={LINK_CLASS}>
              {countOf(written, "rule")}
            </Link>{" "}
            {SET_ASIDE[source]}.
          </p>
        ))}
      </Card>
      <Card
        title="Starter rules"
        aside="Written for tomscope, not by a model. Choose one to edit it."
      >
        <RuleTable rules={STARTERS} draft={draft} />
      </Card>
    </>
  );
}
