import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useLayoutEffect, useState, useSyncExternalStore } from "react";
import { useSource } from "#components/providers/source.tsx";
import { LabelOutbox, type OutboxState, type Subject } from "#lib/client/label-outbox.ts";
import { OUTBOX_PREFIX, parsePending } from "#lib/client/label-outbox-storage.ts";
import type { Workbench } from "#lib/client/source.ts";
import { noteStoredLabel, refreshLabels, studyFiguresKey } from "#lib/client/trace-queries.ts";
import type { LabelRequest } from "#lib/schema/label.ts";
import { openQueues } from "./use-queue.ts";
import { forgetSighting, wasSighted } from "./verdict-sightings.ts";

const NOTHING_PENDING: OutboxState = { pending: [], trouble: null, survivesReload: true };
const nothingPending = () => NOTHING_PENDING;
const neverChanges = () => () => {};

/** An outbox lasts as long as the tab, so that it keeps sending on every screen. */
const outboxes = new WeakMap<QueryClient, LabelOutbox>();

/** For when a subject's label may have changed elsewhere. */
export function refreshSubject(client: QueryClient, { traceId, queued, rulingIn }: Subject): void {
  if (queued) void openQueues.get(queued.study)?.reload(queued.position);
  else refreshLabels(client, traceId);
  if (rulingIn) void client.invalidateQueries({ queryKey: studyFiguresKey(rulingIn) });
}

function startOutbox(workbench: Workbench, client: QueryClient): LabelOutbox {
  async function send(subject: Subject, request: LabelRequest, signal: AbortSignal): Promise<void> {
    const { traceId, annotator, queued, rulingIn } = subject;
    if (queued) {
      const receipt = await workbench.labelAssignment(traceId, request, signal);
      openQueues.get(queued.study)?.noteStored(queued.position, receipt);
      return;
    }
    const sighted = { ...request, verdictInView: wasSighted(traceId) };
    const stored = rulingIn
      ? await workbench.putRuling(rulingIn, { ...sighted, trace: traceId }, signal)
      : await workbench.putLabel(traceId, { ...sighted, annotator }, signal);
    await noteStoredLabel(client, traceId, stored);
    if (rulingIn) await client.invalidateQueries({ queryKey: studyFiguresKey(rulingIn) });
    const waiting = outbox.getState().pending.filter((one) => one.traceId === traceId);
    if (waiting.length === 1) forgetSighting(traceId);
  }

  const outbox = new LabelOutbox({ openStore: () => window.localStorage, send });
  window.addEventListener("storage", ({ key, oldValue }) => {
    if (key !== null && !key.startsWith(OUTBOX_PREFIX)) return;
    const settled = parsePending(oldValue);
    if (settled) refreshSubject(client, settled);
    void outbox.flush();
  });
  window.addEventListener("beforeunload", (event) => {
    if (!outbox.getState().survivesReload) event.preventDefault();
  });
  outboxes.set(client, outbox);
  void outbox.flush();
  return outbox;
}

/** `outbox` is `null` where there is no server. */
export function useOutbox(): OutboxState & { outbox: LabelOutbox | null } {
  const { workbench } = useSource();
  const client = useQueryClient();
  const [outbox, setOutbox] = useState(outboxes.get(client) ?? null);

  // Before the first paint, which would otherwise say that everything is saved.
  useLayoutEffect(() => {
    if (workbench) setOutbox(outboxes.get(client) ?? startOutbox(workbench, client));
  }, [workbench, client]);

  const state = useSyncExternalStore(
    outbox?.subscribe ?? neverChanges,
    outbox?.getState ?? nothingPending,
    nothingPending,
  );
  return { ...state, outbox };
}
