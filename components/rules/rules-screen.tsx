"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useRef } from "react";
import { ShowArchived, useShowsArchived } from "#components/manage/show-archived.tsx";
import { Link, useNavigation, withParams } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { useRuns } from "#components/runs/use-runs.ts";
import { CheckerNoticeOfRuns } from "#components/training/checker-notice.tsx";
import { TRANSFER_PAGE } from "#components/transfer/addresses.ts";
import { buttonClass } from "#components/ui/button.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { Page } from "#components/ui/page.tsx";
import { PendingState } from "#components/ui/states.tsx";
import { splitAddress, useEagerAddress } from "#components/ui/use-eager-address.ts";
import type { Workbench } from "#lib/client/source.ts";
import { BANK_SIZE } from "#lib/query/rules/bank.ts";
import { rulesAsLines } from "#lib/query/rules/set-text.ts";
import type { RuleLibrary } from "#lib/schema/rules/rule-library.ts";
import type { RuleSet, RuleSetContent } from "#lib/schema/rules/rule-set.ts";
import { catalogueOf } from "./catalogue.ts";
import { GroupView } from "./group-view.tsx";
import { LibraryView } from "./library-view.tsx";
import { OfferCard } from "./offer-card.tsx";
import { RuleEditor } from "./rule-editor.tsx";
import { SetCard } from "./set-card.tsx";
import { useRuleSets } from "./use-rule-sets.ts";
import { useSetDraft } from "./use-set-draft.ts";

interface WorkspaceProps {
  workbench: Workbench;
  library: RuleLibrary;
  sets: RuleSet[];
}

function Workspace({ workbench, library, sets }: WorkspaceProps) {
  const navigation = useNavigation();
  const [address, setAddress] = useEagerAddress(withParams(navigation.pathname, navigation.params));
  const { pathname, params } = splitAddress(address);
  const [group, text, setId] = [params.get("group"), params.get("try") ?? "", params.get("set")];
  const catalogue = useMemo(() => catalogueOf(library.groups), [library]);
  const draft = useSetDraft(sets.find(({ id }) => id === setId));
  const main = useRef<HTMLDivElement>(null);
  const side = useRef<HTMLDivElement>(null);

  // What a link far down the page opens is shown at the top.
  useEffect(() => {
    const top = main.current?.firstElementChild;
    if (group !== null || text !== "") top?.scrollIntoView({ block: "nearest" });
  }, [group, text]);

  function setParam(name: string, value: string | null): void {
    if (value) params.set(name, value);
    else params.delete(name);
    setAddress(withParams(pathname, params));
  }

  function startSet({ name, rules }: RuleSetContent): void {
    draft.editNew({ name, text: rulesAsLines(rules) });
    setParam("set", null);
    side.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div className="grid grid-cols-1 items-start gap-3.5 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <div ref={main} className="flex min-w-0 flex-col gap-3.5">
        {group === null ? (
          <>
            <RuleEditor
              text={text}
              onText={(next) => setParam("try", next)}
              catalogue={catalogue}
              draft={draft}
            />
            <LibraryView library={library} groups={catalogue.groups} draft={draft} />
          </>
        ) : (
          <GroupView
            workbench={workbench}
            groupKey={group}
            rivals={catalogue.rivals}
            draft={draft}
          />
        )}
      </div>
      <div
        ref={side}
        className="flex min-w-0 flex-col gap-3.5 *:shrink-0 lg:sticky lg:top-4 lg:max-h-[calc(100dvh-5rem)] lg:overflow-y-auto"
      >
        {setId !== null && draft.id === null && (
          <Notice>That rule set is not in this store.</Notice>
        )}
        <SetCard sets={sets} draft={draft} onOpen={(id) => setParam("set", id)} onNew={startSet} />
        <OfferCard
          candidates={catalogue.candidates}
          onTake={(rules) => startSet({ name: "Suggested set", rules })}
        />
      </div>
    </div>
  );
}

export function RulesScreen() {
  const { workbench } = useSource();
  const showsArchived = useShowsArchived();
  const runs = useRuns().data ?? [];
  const library = useQuery({
    queryKey: ["rule-library", showsArchived],
    placeholderData: keepPreviousData,
    queryFn: workbench ? () => workbench.getRuleLibrary(showsArchived) : skipToken,
  });
  const sets = useRuleSets(workbench);

  return (
    <Page
      title="Rules"
      subtitle={`Each is tried on ${BANK_SIZE} generated stories. A correct rule is never wrong where it applies; a useful one answers questions.`}
      actions={
        <Link href={TRANSFER_PAGE} className={buttonClass()}>
          Transfer experiments
        </Link>
      }
    >
      <ShowArchived among={runs} />
      <CheckerNoticeOfRuns runs={runs.filter(({ archived }) => !archived)} />
      {workbench && library.data && sets.data ? (
        <Workspace workbench={workbench} library={library.data} sets={sets.data} />
      ) : (
        <PendingState what="rules" queries={[library, sets]} />
      )}
    </Page>
  );
}
