import { PageRequest, pageOf } from "../page.ts";
import { Transfer, TransferRequest, TransferResults } from "../rules/transfer.ts";
import type { Operation } from "./operation.ts";

export const TRANSFER_OPERATIONS = {
  listTransfers: {
    method: "get",
    path: "/transfers",
    summary: "Transfer experiments with their runs, oldest first.",
    access: "viewer",
    query: PageRequest,
    reply: pageOf(Transfer),
  },
  getTransfer: {
    method: "get",
    path: "/transfers/{id}",
    summary: "Each producer's paired gains over the controls, and how often its rules leak.",
    access: "viewer",
    reply: TransferResults,
  },
  startTransfer: {
    method: "post",
    path: "/transfers",
    summary: "Start giving a model the rules of runs or sets, with controls. Follow its job.",
    access: "owner",
    body: TransferRequest,
    status: 202,
    reply: Transfer,
  },
} as const satisfies Record<string, Operation>;
