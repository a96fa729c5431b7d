import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { ACCURACY } from "#components/charts/chart-data.ts";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { useShowsArchived } from "#components/manage/show-archived.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { formatSize } from "#components/runs/run-sizes.ts";
import { listHref, traceHref } from "#components/trace/trace-address.ts";
import { buttonClass } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { GeneralRule } from "#lib/query/rules/grouping.ts";
import { usageFilters } from "#lib/query/rules/usage.ts";
import { RuleStatus } from "#lib/schema/record.ts";
import type { RuleGroupDetail } from "#lib/schema/rules/rule-library.ts";
import { RULE_STATUS_TITLES, UNGROUPED_TITLES } from "#lib/schema/rules/rule-names.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { AddButton } from "./add-button.tsx";
import { useRulesHref } from "./addresses.ts";
import { asLibraryRule } from "./catalogue.ts";
import { RuleReport, Section } from "./rule-report.tsx";
import { CopyMark } from "./rule-table.tsx";
import type { SetDraft } from "./use-set-draft.ts";

/** A looping model's rule can run to pages. */
const LONGEST_SHOWN = 600;

function Usage({ group }: { group: RuleGroupDetail }) {
  const filters = usageFilters(group.key, group.runs);
  const points = [
    { title: "Wrote it", rate: group.accuracy, href: listHref(filters.wrote) },
    { title: "Wrote and followed it", rate: group.followed, href: listHref(filters.followed) },
    { title: "The same runs' other traces", rate: group.others, href: listHref(filters.others) },
  ];
  const statuses = RuleStatus.options.flatMap((status) => {
    const count = group.statuses[status];
    return count ? `${RULE_STATUS_TITLES[status].toLowerCase()} ${formatCount(count)}` : [];
  });
  return (
    <Section title="Accuracy when used">
      <dl className="grid grid-cols-3 gap-x-3">
        {points.map((point) => (
          <div key={point.title} className="row-span-2 grid grid-rows-subgrid gap-1">
            <dt className="text-muted text-xs">{point.title}</dt>
            <dd>
              <RateFigure
                point={{ ...point, measure: { ...ACCURACY, absent: "no graded traces" } }}
              />
            </dd>
          </div>
        ))}
      </dl>
      <p className="text-muted text-xs">
        To follow a rule is to give the answer that it predicts. Models choose when to write a rule,
        so a gap here is not its effect; a transfer experiment measures that.
      </p>
      <p className="text-muted text-xs">
        In the stories that it was written for: {statuses.join(", ")}.
      </p>
    </Section>
  );
}

function Writers({ group }: { group: RuleGroupDetail }) {
  return (
    <Section title="Who wrote it">
      <ul className="grid max-h-64 gap-1.5 overflow-y-auto">
        {group.writers.map(({ id, name, model, size, written, copies }) => (
          <li key={id} className="wrap-anywhere">
            <Link href={listHref(usageFilters(group.key, [id]).wrote)} className={LINK_CLASS}>
              {name}
            </Link>
            <p className="text-muted text-xs">
              {[model, size && formatSize(size.parameters), countOf(written, "time")]
                .filter(Boolean)
                .join(" · ")}{" "}
              {copies > 0 && <CopyMark>{formatCount(copies)} copied from the prompt</CopyMark>}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Wordings({ group, set }: { group: RuleGroupDetail; set: string | null }) {
  const rulesHref = useRulesHref();
  const { commonest, wordings, writers } = group;
  const aside =
    commonest.length < wordings
      ? `The ${commonest.length} most written of ${formatCount(wordings)}`
      : wordings;
  return (
    <Card title="Wordings" aside={aside}>
      <ul>
        {commonest.map(({ text, written, isCopy, runs, trace }) => (
          <li key={text} className="border-t px-4 py-2">
            <p className="wrap-anywhere font-serif text-base">
              {text.slice(0, LONGEST_SHOWN)}
              {text.length > LONGEST_SHOWN && "…"}{" "}
              {isCopy && <CopyMark>The prompt's example</CopyMark>}
            </p>
            <p className="wrap-anywhere flex flex-wrap gap-x-3 text-muted text-xs">
              {countOf(written, "time")}, by{" "}
              {writers
                .filter(({ id }) => runs.includes(id))
                .map(({ name }) => name)
                .join(", ")}
              <Link
                href={traceHref(trace, usageFilters(group.key, group.runs).wrote)}
                className={LINK_CLASS}
              >
                Open a trace
              </Link>
              <Link
                href={rulesHref({ try: text.slice(0, LONGEST_SHOWN) }, set)}
                className={LINK_CLASS}
              >
                Edit
              </Link>
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

interface GroupViewProps {
  workbench: Workbench;
  groupKey: string;
  rivals: GeneralRule[];
  draft: SetDraft;
}

function Group({ workbench, groupKey, rivals, draft }: GroupViewProps) {
  const rulesHref = useRulesHref();
  const showsArchived = useShowsArchived();
  const query = useQuery({
    queryKey: ["rule-group", groupKey, showsArchived],
    queryFn: () => workbench.getRuleGroup(groupKey, showsArchived),
  });
  const group = query.data;
  if (!group) {
    return query.isError ? (
      <ErrorState error={query.error} onRetry={query.refetch} />
    ) : (
      <LoadingState what="the rule" />
    );
  }
  const isGroup = group.logic !== null;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="min-w-0 flex-1 basis-80 font-semibold font-serif text-xl">
          {isGroup ? group.key : UNGROUPED_TITLES[group.key]}
        </h2>
        {group.wording && (
          <>
            <Link href={rulesHref({ try: group.wording }, draft.id)} className={buttonClass()}>
              Edit
            </Link>
            <AddButton ruleKey={group.key} wording={group.wording} draft={draft} />
          </>
        )}
      </div>
      {isGroup ? (
        <Card title="On generated stories">
          <div className="px-4 pb-4">
            <RuleReport rule={asLibraryRule(group)} rivals={rivals} />
          </div>
        </Card>
      ) : (
        <p className="text-muted">
          These rules cannot be tried on generated stories, so they count as neither right nor
          wrong. Choose Edit on one to see why.
        </p>
      )}
      <Card title="In traces" aside={`Written ${countOf(group.written, "time")}`}>
        <div className="grid grid-cols-1 gap-x-8 gap-y-4 px-4 pb-4 xl:grid-cols-2">
          {isGroup && <Usage group={group} />}
          <Writers group={group} />
        </div>
      </Card>
      <Wordings group={group} set={draft.id} />
    </>
  );
}

export function GroupView(props: GroupViewProps) {
  const rulesHref = useRulesHref();
  return (
    <>
      <Link
        href={rulesHref({}, props.draft.id)}
        className="flex w-fit items-center gap-1 text-muted hover:text-ink"
      >
        <ArrowLeft aria-hidden className="size-4" />
        All rules
      </Link>
      <Group {...props} />
    </>
  );
}
