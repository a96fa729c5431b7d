"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { annotating, studyReview } from "#components/studies/addresses.ts";
import { tracePath } from "#components/trace/trace-address.ts";
import { Button } from "#components/ui/button.tsx";
import { nounOf, revisionsOf, type Subject } from "#lib/client/label-outbox.ts";
import { LABEL_TITLES } from "#lib/schema/label.ts";
import { refreshSubject, useOutbox } from "./use-outbox.ts";

const BANNER = "flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-t px-4 py-2 sm:px-6";

function addressOf({ traceId, queued, rulingIn }: Subject): string {
  if (queued) return `${annotating(queued.study)}?item=${queued.position + 1}`;
  if (!rulingIn) return tracePath(traceId);
  return `${studyReview(rulingIn)}?${new URLSearchParams({ trace: traceId })}`;
}

interface UnsavedNoticeProps {
  /** Called as the link to a study's trace is followed. */
  onOpen?: (queued: NonNullable<Subject["queued"]>) => void;
}

/** Says why labels are not stored, and offers the choice that a refusal needs. */
export function UnsavedNotice({ onOpen }: UnsavedNoticeProps) {
  const client = useQueryClient();
  const { outbox, pending, trouble, survivesReload } = useOutbox();
  const refused = pending.find(({ refusal }) => refusal !== null);
  const refusedTrace = refused?.traceId;

  const refresh = useEffectEvent(() => refused && refreshSubject(client, refused));
  useEffect(() => {
    if (refusedTrace !== undefined) refresh();
  }, [refusedTrace]);

  if (outbox && refused?.refusal) {
    const isConflict = refused.refusal.code === "conflict";
    const label = revisionsOf(pending, refused).at(-1)?.label;
    return (
      <div role="alert" className={`${BANNER} bg-bad-soft`}>
        <p className="wrap-anywhere min-w-56 flex-1">
          <strong className="font-semibold text-bad">Not saved: </strong>
          {label ? `“${LABEL_TITLES[label]}” on ` : "your change to "}
          <Link
            href={addressOf(refused)}
            onClick={() => refused.queued && onOpen?.(refused.queued)}
            className="underline"
          >
            this trace
          </Link>
          .{" "}
          {isConflict
            ? `${refused.queued ? "You have" : `${refused.annotator} has`} changed its ${nounOf([refused])} in another tab or browser.`
            : refused.refusal.message}
        </p>
        <Button onClick={() => outbox.insist(refused)}>
          {isConflict ? "Save mine over it" : "Try again"}
        </Button>
        <Button onClick={() => outbox.discard(refused)}>Discard mine</Button>
      </div>
    );
  }

  if (!outbox || !trouble) return null;
  return (
    <div role="alert" className={`${BANNER} bg-warn-soft`}>
      <p className="min-w-56 flex-1">
        <strong className="font-semibold text-warn">Not saved yet. </strong>
        {trouble.message}{" "}
        {survivesReload
          ? `Your ${nounOf(pending)}s wait in this browser and are sent as soon as they can be.`
          : `This browser cannot keep your ${nounOf(pending)}s, so leave this tab open until they are sent.`}
      </p>
      <Button onClick={() => outbox.flush()}>Try now</Button>
    </div>
  );
}
