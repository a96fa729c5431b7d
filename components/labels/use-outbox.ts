import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useLayoutEffect, useState, useSyncExternalStore } from "react";
import { useSource } from "#components/providers/source.tsx";
import { LabelOutbox, type OutboxState } from "#lib/client/label-outbox.ts";
import { OUTBOX_PREFIX, parsePending } from "#lib/client/label-outbox-storage.ts";
import type { Workbench } from "#lib/client/source.ts";
import { noteStoredLabel, refreshLabels } from "#lib/client/trace-queries.ts";
import { forgetSighting, wasSighted } from "./verdict-sightings.ts";

const NOTHING_PENDING: OutboxState = { pending: [], trouble: null, survivesReload: true };
const nothingPending = () => NOTHING_PENDING;
const neverChanges = () => () => {};

/** An outbox lasts as long as the tab, so that it keeps sending on every screen. */
const outboxes = new WeakMap<QueryClient, LabelOutbox>();

function startOutbox(workbench: Workbench, client: QueryClient): LabelOutbox {
  const outbox: LabelOutbox = new LabelOutbox({
    openStore: () => window.localStorage,
    send: (traceId, request, signal) =>
      workbench.putLabel(traceId, { ...request, verdictInView: wasSighted(traceId) }, signal),
    onStored: async (traceId, revision) => {
      await noteStoredLabel(client, traceId, revision);
      const waiting = outbox.getState().pending.filter((one) => one.traceId === traceId);
      if (waiting.length === 1) forgetSighting(traceId);
    },
  });
  window.addEventListener("storage", ({ key, oldValue }) => {
    if (key !== null && !key.startsWith(OUTBOX_PREFIX)) return;
    const settled = parsePending(oldValue);
    if (settled) refreshLabels(client, settled.traceId);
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
