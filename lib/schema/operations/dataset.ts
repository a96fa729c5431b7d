import { ConventionChoice, Dataset, DatasetDetail } from "../dataset.ts";
import { GenerateRequest } from "../generation.ts";
import { Job } from "../job.ts";
import { ArchivedQuery } from "../manage.ts";
import { PageRequest, pageOf } from "../page.ts";
import { CheckedRecord } from "../record.ts";
import { BY_METADATA, ItemQuery } from "./filter-query.ts";
import type { Operation } from "./operation.ts";

export const DATASET_OPERATIONS = {
  listDatasets: {
    method: "get",
    path: "/datasets",
    summary: "Datasets, oldest first.",
    access: "viewer",
    query: PageRequest.extend(ArchivedQuery.shape),
    reply: pageOf(Dataset),
  },
  getDataset: {
    method: "get",
    path: "/datasets/{id}",
    summary: "A dataset with its shortcut audit, its gold audit and its overlaps.",
    access: "viewer",
    reply: DatasetDetail,
  },
  listDatasetRows: {
    method: "get",
    path: "/datasets/{id}/rows",
    summary: `A dataset's items, checked, in order and at most 200 a page. ${BY_METADATA}`,
    access: "viewer",
    query: ItemQuery.extend(PageRequest.shape),
    reply: pageOf(CheckedRecord),
  },
  setConvention: {
    method: "put",
    path: "/datasets/{id}/convention",
    summary: "Override a dataset's convention. The job checks it and its runs again.",
    access: "owner",
    body: ConventionChoice,
    status: 202,
    reply: Job,
  },
  generateDataset: {
    method: "post",
    path: "/datasets",
    summary: "Generate a dataset. Once the job is done, its `imported` names the dataset.",
    access: "owner",
    body: GenerateRequest,
    status: 202,
    reply: Job,
  },
} as const satisfies Record<string, Operation>;
