import { TomscopeError } from "#lib/schema/errors.ts";
import type {
  PracticeItem,
  SamplePreview,
  SampleRequest,
  Study,
  StudyRequest,
} from "#lib/schema/study/study.ts";
import { insertRows, listOf } from "#lib/server/store/bulk.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { findTrace } from "#lib/server/traces/stored-trace.ts";
import { readCandidates, strataOf } from "./population.ts";
import { drawSample, planSample } from "./sampling.ts";
import { findStudy, type StudyContent } from "./stored-study.ts";

export async function previewSample(db: Db, request: SampleRequest): Promise<SamplePreview> {
  return planSample(await readCandidates(db, request), request);
}

async function practiceSeqs(db: Db, practice: PracticeItem[]): Promise<number[]> {
  const seqs: number[] = [];
  for (const { trace } of practice) {
    const { seq } = await findTrace(db, trace);
    if (seqs.includes(seq)) {
      throw new TomscopeError("invalid-request", `practice: ${trace} is listed twice. Remove one.`);
    }
    seqs.push(seq);
  }
  return seqs;
}

async function requireNotDeleted(tx: Db, seqs: number[]): Promise<void> {
  const [{ left }] = await tx.$queryRaw<[{ left: bigint }]>`
    SELECT count(*) AS "left" FROM Trace t JOIN Run r ON r.id = t.runId
    WHERE t.seq IN ${listOf(seqs)} AND NOT r.staged`;
  if (Number(left) === seqs.length) return;
  throw new TomscopeError("conflict", "A run was deleted while the sample was drawn. Try again.");
}

export async function createStudy(store: Store, request: StudyRequest): Promise<Study> {
  const practice = await practiceSeqs(store.read, request.practice);
  const candidates = await readCandidates(store.read, request);
  const plan = planSample(candidates, request);
  if (plan.problem) throw new TomscopeError("invalid-request", plan.problem);

  const studyId = randomId();
  const content: StudyContent = {
    ...request,
    strata: strataOf(request),
    tags: [...new Set(request.tags)],
    drawn: plan.drawn,
    runs: [...new Set(candidates.map(({ runId }) => runId))].sort(),
  };
  const items = [
    ...practice.map((traceSeq, position) => {
      return { studyId, traceSeq, kind: "practice", stratum: null, position };
    }),
    ...drawSample(candidates, request, plan).map(({ trace, kind }, position) => {
      const stratum = kind === "sample" ? trace.stratum : null;
      return { studyId, traceSeq: trace.seq, kind, stratum, position };
    }),
  ];
  await store.write(async (tx) => {
    await requireNotDeleted(
      tx,
      items.map(({ traceSeq }) => traceSeq),
    );
    await tx.study.create({ data: { id: studyId, contentJson: JSON.stringify(content) } });
    await insertRows(tx, "StudyItem", items);
  });
  return findStudy(store.read, studyId);
}
