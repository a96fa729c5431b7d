import type { LabelRequest } from "#lib/schema/label.ts";
import type { Assignment, Queue, StudyBrief } from "#lib/schema/study/annotation.ts";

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

export function annotationCalls(
  send: (path: string, init?: RequestInit) => Promise<Response>,
  jsonBody: (method: string, body: unknown) => RequestInit,
): AnnotationCalls {
  const read = async (path: string, init?: RequestInit) => (await send(path, init)).json();
  return {
    listQueues: async () => (await read("/queues")).items,
    fillQueue: (studyId, hold, unskip) =>
      read(`/queues/${segment(studyId)}`, jsonBody("POST", { hold, unskip })),
    getQueued: (studyId, position) => read(`/queues/${segment(studyId)}?position=${position}`),
    labelAssignment: (id, request, signal) =>
      read(`/assignments/${segment(id)}/label`, { ...jsonBody("PUT", request), signal }),
    skipAssignment: async (id) => {
      await send(`/assignments/${segment(id)}/skip`, { method: "POST" });
    },
  };
}
