import type { z } from "zod";
import type {
  SamplePreview,
  SampleRequest,
  Study,
  StudyChange,
  StudyDetail,
  StudyRequest,
} from "#lib/schema/study/study.ts";
import type { Transport } from "../transport.ts";

export interface StudyCalls {
  listStudies(): Promise<Study[]>;
  getStudy(id: string): Promise<StudyDetail>;
  previewSample(sample: z.input<typeof SampleRequest>): Promise<SamplePreview>;
  createStudy(study: z.input<typeof StudyRequest>): Promise<Study>;
  changeStudy(id: string, change: StudyChange): Promise<StudyDetail>;
}

export function studyCalls({ request, list, jsonBody }: Transport): StudyCalls {
  const studyPath = (id: string): string => `/studies/${encodeURIComponent(id)}`;
  return {
    listStudies: () => list("/studies"),
    getStudy: (id) => request(studyPath(id)),
    previewSample: (sample) => request("/studies/preview", jsonBody("POST", sample)),
    createStudy: (study) => request("/studies", jsonBody("POST", study)),
    changeStudy: (id, change) => request(studyPath(id), jsonBody("PATCH", change)),
  };
}
