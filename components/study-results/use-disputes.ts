import { skipToken, useQuery } from "@tanstack/react-query";
import { useOutbox } from "#components/labels/use-outbox.ts";
import { useSource } from "#components/providers/source.tsx";
import { studyFiguresKey } from "#lib/client/trace-queries.ts";
import type { StudyEntry, StudySelection } from "#lib/schema/study/study-results.ts";

interface Disputes {
  /** The traces still to rule on. One whose ruling is on its way is not among them. */
  open: Set<string>;
  /** Each has a ruling, and the server has them all. */
  areSettled: boolean;
}

/** Follows the listed disputes as rulings are made. `null` for any other selection. */
export function useDisputes(
  study: string,
  selection: StudySelection,
  listed: StudyEntry[],
): Disputes | null {
  const { workbench } = useSource();
  const isAdjudication = selection.labels === "differ";
  const { data } = useQuery({
    queryKey: [...studyFiguresKey(study), "disputes", selection],
    queryFn:
      workbench && isAdjudication ? () => workbench.listStudyTraces(study, selection) : skipToken,
    initialData: { items: listed },
    gcTime: 0,
  });
  const unsent = useOutbox().pending.filter(({ rulingIn }) => rulingIn === study);
  if (!isAdjudication) return null;

  const standings = new Map(data?.items.map(({ id, standing }) => [id, standing]));
  function isOpen(id: string): boolean {
    const waiting = unsent.findLast(({ traceId }) => traceId === id);
    if (waiting) return waiting.label === null;
    return standings.has(id) && standings.get(id) !== "ruling";
  }
  const open = new Set(listed.map(({ id }) => id).filter(isOpen));
  return { open, areSettled: open.size === 0 && unsent.length === 0 };
}
