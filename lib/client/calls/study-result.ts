import { selectionToParams } from "#lib/query/study/selection.ts";
import type { LabelRevision } from "#lib/schema/label.ts";
import type {
  RulingRequest,
  StudyEntry,
  StudyExportFormat,
  StudyResults,
  StudySelection,
} from "#lib/schema/study/study-results.ts";
import type { Transport } from "../transport.ts";

export interface StudyResultCalls {
  getStudyResults(id: string): Promise<StudyResults>;
  listStudyTraces(id: string, selection: StudySelection): Promise<{ items: StudyEntry[] }>;
  putRuling(id: string, ruling: RulingRequest, signal?: AbortSignal): Promise<LabelRevision>;
  studyExportUrl(id: string, format: StudyExportFormat): string;
}

export function studyResultCalls({ base, request, jsonBody }: Transport): StudyResultCalls {
  const pathOf = (id: string): string => `/studies/${encodeURIComponent(id)}`;
  return {
    getStudyResults: (id) => request(`${pathOf(id)}/results`),
    listStudyTraces: (id, selection) =>
      request(`${pathOf(id)}/traces?${selectionToParams(selection)}`),
    putRuling: (id, ruling, signal) =>
      request(`${pathOf(id)}/ruling`, { ...jsonBody("PUT", ruling), signal }),
    studyExportUrl: (id, format) => `${base}${pathOf(id)}/export?format=${format}`,
  };
}
