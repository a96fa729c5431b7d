import { useSource } from "#components/providers/source.tsx";
import { useRuns } from "#components/runs/use-runs.ts";
import { Notice } from "#components/ui/notice.tsx";
import type { Run } from "#lib/schema/run.ts";

const MOST_NAMED = 3;

/** Says of these models that the checker's word on them is no evidence. */
export function CheckerNotice({ names }: { names: string[] }) {
  const distinct = [...new Set(names)];
  if (distinct.length === 0) return null;
  const named = distinct.slice(0, MOST_NAMED).map((name) => `“${name}”`);
  const rest = distinct.length > MOST_NAMED ? ` and ${distinct.length - MOST_NAMED} more` : "";
  return (
    <Notice>
      The checker was part of the reward for {named.join(", ")}
      {rest}, so its verdicts there are no longer an independent measure. People's labels are.
    </Notice>
  );
}

export function CheckerNoticeOfRuns({ runs }: { runs: Run[] }) {
  const trained = runs.flatMap(({ settings }) => settings?.facts?.trained ?? []);
  const names = trained.filter((one) => one.checkerWasReward).map(({ name }) => name);
  return <CheckerNotice names={names} />;
}

function CheckerNoticeFromServer({ runIds }: { runIds: string[] }) {
  const runs = useRuns().data?.filter(({ id }) => runIds.includes(id));
  return <CheckerNoticeOfRuns runs={runs ?? []} />;
}

/** A static copy may hold a trace without its run, and knows this by itself. */
export function CheckerNoticeOfIds({ runIds }: { runIds: string[] }) {
  const { site } = useSource();
  if (!site) return <CheckerNoticeFromServer runIds={runIds} />;
  return <CheckerNotice names={runIds.flatMap((id) => site.rewarded[id] ?? [])} />;
}
