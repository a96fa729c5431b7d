import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Call } from "#lib/schema/call.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import {
  type LabelPurpose,
  type LabelRequest,
  type LabelRevision,
  type Mark,
  RUBRIC_VERSION,
} from "#lib/schema/label.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { findTrace, toRow } from "#lib/server/traces/stored-trace.ts";
import { sliceCodePoints } from "#lib/text/range.ts";
import { appendRevision, latestRevision, type Thread, toRevision } from "./stored-revision.ts";

function requireQuotesToMatch(marks: Mark[], calls: Call[]): void {
  for (const { call, start, end, quote } of marks) {
    const text = sliceCodePoints(calls[call]?.output ?? "", start, end);
    if (quote === "" || text !== quote || Array.from(quote).length !== end - start) {
      throw new TomscopeError(
        "invalid-request",
        `marks: the quote is not the text from ${start} to ${end} of call ${call}. Offsets count code points.`,
      );
    }
  }
}

function requireOffered(tags: string[], offered: string[]): void {
  const unknown = tags.find((tag) => !offered.includes(tag));
  if (unknown === undefined) return;
  const choice =
    offered.length > 0 ? `Choose from: ${offered.join(", ")}.` : "There are none here.";
  throw new TomscopeError("invalid-request", `tags: "${unknown}" is not offered. ${choice}`);
}

/** The thread counts too, or a reused id would be answered with somebody else's revision. */
function saysTheSame(a: LabelRevision, b: LabelRevision): boolean {
  const fields = ["annotator", "study", "purpose", "label", "note", "marks", "tags"] as const;
  return fields.every((field) => isDeepStrictEqual(a[field], b[field]));
}

/** A label that waited for the lock behind a deletion must not be acknowledged. */
async function requireNotDeleted(tx: Db, traceId: string, studyId?: string): Promise<void> {
  const studyItems = studyId === undefined ? undefined : { some: { studyId } };
  if (await tx.trace.count({ where: { id: traceId, run: { staged: false }, studyItems } })) return;
  throw new TomscopeError("not-found", "The label was not stored: its run or study was deleted.");
}

export interface WithinStudy {
  study: { id: string; tags: string[] };
  purpose: LabelPurpose;
  /** Runs in the transaction that stores a new revision, and not for a retry. */
  onAppend?: (tx: Db) => Promise<unknown>;
}

/** Appends a revision, and resolves once it is on disk. Sending the same one again adds nothing. */
export async function putLabel(
  store: Store,
  traceId: string,
  request: LabelRequest & { annotator: string },
  within?: WithinStudy,
): Promise<LabelRevision> {
  requireOffered(request.tags ?? [], within?.study.tags ?? []);
  const trace = await findTrace(store.read, traceId);
  requireQuotesToMatch(request.marks ?? [], toRow(trace).calls);

  return store.write(async (tx) => {
    await requireNotDeleted(tx, traceId, within?.study.id);
    const thread: Thread = {
      annotator: plainText(request.annotator),
      study: within?.study.id ?? null,
      purpose: within?.purpose ?? "label",
    };
    const latest = await latestRevision(tx, trace.seq, thread);
    const revision: LabelRevision = {
      ...thread,
      label: request.label,
      note: request.note || null,
      marks: request.marks ?? [],
      revisionId: request.revisionId ?? randomUUID(),
      parent: latest?.id ?? null,
      tags: [...new Set(request.tags)],
      seconds: request.seconds ?? null,
      rubricVersion: RUBRIC_VERSION,
      verdictInView: request.verdictInView ?? false,
      createdAt: new Date().toISOString(),
    };

    const sentBefore = await tx.labelRevision.findUnique({ where: { id: revision.revisionId } });
    if (sentBefore) {
      const stored = toRevision(sentBefore);
      if (sentBefore.traceSeq === trace.seq && saysTheSame(stored, revision)) return stored;
      throw new TomscopeError("conflict", "Another label has that revisionId. Make a new one.");
    }
    if (request.parent !== undefined && request.parent !== revision.parent) {
      throw new TomscopeError(
        "conflict",
        `${request.annotator}'s label on this trace has changed since it was read, perhaps in another tab.`,
      );
    }
    await appendRevision(tx, trace.seq, revision);
    await within?.onAppend?.(tx);
    return revision;
  });
}
