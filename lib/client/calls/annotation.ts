import type { LabelRequest } from "#lib/schema/label.ts";
import type { Assignment, Queue, StudyBrief } from "#lib/schema/study/annotation.ts";
import type { Transport } from "../transport.ts";

export interface AnnotationCalls {
  listQueues(): Promise<StudyBrief[]>;
  /** Takes traces until `hold` are held, and keeps them from lapsing. `unskip` undoes skips. */
  fillQueue(studyId: string, hold: number, unskip?: string[]): Promise<Queue>;
  getQueued(studyId: string, position: number): Promise<Assignment>;
  labelAssignment(
    id: string,
    request: Omit<LabelRequest, "annotator" | "verdictInView">,
    signal?: AbortSignal,
  ): Promise<Pick<Assignment, "own" | "feedback">>;
  skipAssignment(id: string): Promise<void>;
}

const segment = encodeURIComponent;

export function annotationCalls({ request, perform, list, jsonBody }: Transport): AnnotationCalls {
  return {
    listQueues: () => list("/queues"),
    fillQueue: (studyId, hold, unskip) =>
      request(`/queues/${segment(studyId)}`, jsonBody("POST", { hold, unskip })),
    getQueued: (studyId, position) => request(`/queues/${segment(studyId)}?position=${position}`),
    labelAssignment: (id, body, signal) =>
      request(`/assignments/${segment(id)}/label`, { ...jsonBody("PUT", body), signal }),
    skipAssignment: (id) => perform(`/assignments/${segment(id)}/skip`, { method: "POST" }),
  };
}
