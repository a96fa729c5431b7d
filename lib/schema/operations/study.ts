import { pageOf } from "../page.ts";
import {
  SamplePreview,
  SampleRequest,
  Study,
  StudyChange,
  StudyDetail,
  StudyRequest,
} from "../study/study.ts";
import type { Operation } from "./operation.ts";

export const STUDY_OPERATIONS = {
  listStudies: {
    method: "get",
    path: "/studies",
    summary: "Annotation studies, newest first.",
    access: "viewer",
    reply: pageOf(Study),
  },
  createStudy: {
    method: "post",
    path: "/studies",
    summary: "Draw a sample and open a study of it.",
    access: "owner",
    body: StudyRequest,
    reply: Study,
  },
  previewSample: {
    method: "post",
    path: "/studies/preview",
    summary: "Count what a study would draw, storing nothing.",
    access: "owner",
    body: SampleRequest,
    reply: SamplePreview,
  },
  getStudy: {
    method: "get",
    path: "/studies/{id}",
    summary: "A study, with each person's progress.",
    access: "viewer",
    reply: StudyDetail,
  },
  changeStudy: {
    method: "patch",
    path: "/studies/{id}",
    summary: "Close or reopen a study, or correct its name or instructions.",
    access: "owner",
    body: StudyChange,
    reply: StudyDetail,
  },
} as const satisfies Record<string, Operation>;
