import { type StudyRecord, writeStudy } from "#lib/formats/records/write-study.ts";
import { samplingWeights } from "#lib/query/study/rates.ts";
import type { StudyExportFormat } from "#lib/schema/study/study-results.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findSetup, type StudySetup } from "#lib/server/studies/stored-study.ts";
import { judgedTraces, withRecords } from "./judged-traces.ts";

/** Labels are read once, at the start, so that weights and labels agree while people work on. */
async function* studyRecords(db: Db, study: StudySetup): AsyncIterable<StudyRecord> {
  const traces = await judgedTraces(db, study.id);
  const weights = samplingWeights(traces, study.drawn);
  for await (const [judged, record] of withRecords(db, traces)) {
    yield { study: study.id, record, judged, weight: weights.get(judged.id) ?? null };
  }
}

/** The export's text, in pieces. An unknown study fails before the first of them. */
export async function exportStudy(
  db: Db,
  id: string,
  format: StudyExportFormat,
): Promise<AsyncIterable<string>> {
  return writeStudy(studyRecords(db, await findSetup(db, id)), format);
}
