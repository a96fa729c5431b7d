import { z } from "zod";
import { DatasetDetail } from "../dataset.ts";
import { Job } from "../job.ts";
import { Change, DeleteRequest, Deletion } from "../manage.ts";
import { Run } from "../run.ts";
import type { Operation } from "./operation.ts";

const CHANGE = { method: "patch", access: "owner", body: Change } as const;
const PREVIEW = { method: "get", access: "owner", reply: Deletion } as const;
const DELETE = { method: "delete", access: "owner", query: DeleteRequest } as const;

export const MANAGE_OPERATIONS = {
  changeRun: {
    ...CHANGE,
    path: "/runs/{id}",
    summary: "Rename, archive or restore a run.",
    reply: Run,
  },
  previewRunDeletion: {
    ...PREVIEW,
    path: "/runs/{id}/deletion",
    summary: "What deleting a run would take with it.",
  },
  deleteRun: {
    ...DELETE,
    path: "/runs/{id}",
    summary: "Delete a run. It is gone at once, and the job frees its room.",
    status: 202,
    reply: Job,
  },
  changeDataset: {
    ...CHANGE,
    path: "/datasets/{id}",
    summary: "Rename a dataset, or archive or restore it with its runs.",
    reply: DatasetDetail,
  },
  previewDatasetDeletion: {
    ...PREVIEW,
    path: "/datasets/{id}/deletion",
    summary: "What deleting a dataset would take with it.",
  },
  deleteDataset: {
    ...DELETE,
    path: "/datasets/{id}",
    summary: "Delete a dataset and its runs. They are gone at once, and the job frees their room.",
    status: 202,
    reply: Job,
  },
  previewDemoDeletion: {
    ...PREVIEW,
    path: "/demo/deletion",
    summary: "What removing the demo would take with it.",
  },
  deleteDemo: {
    ...DELETE,
    path: "/demo",
    summary: "Remove the demo. A dataset of it stays if other runs are on it.",
    status: 202,
    reply: Job,
  },
  previewStudyDeletion: {
    ...PREVIEW,
    path: "/studies/{id}/deletion",
    summary: "What deleting a study would take with it.",
  },
  deleteStudy: {
    ...DELETE,
    path: "/studies/{id}",
    summary: "Delete a study with its labels, invites and tokens. Its traces stay.",
    status: 204,
    reply: z.undefined(),
  },
} as const satisfies Record<string, Operation>;
