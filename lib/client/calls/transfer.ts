import type { z } from "zod";
import type { Transfer, TransferRequest, TransferResults } from "#lib/schema/rules/transfer.ts";
import type { Transport } from "../transport.ts";

export interface TransferCalls {
  listTransfers(): Promise<Transfer[]>;
  getTransfer(id: string): Promise<TransferResults>;
  startTransfer(request: z.input<typeof TransferRequest>): Promise<Transfer>;
}

export function transferCalls({ request, everyPage, jsonBody }: Transport): TransferCalls {
  return {
    listTransfers: () => everyPage("/transfers"),
    getTransfer: (id) => request(`/transfers/${encodeURIComponent(id)}`),
    startTransfer: (transfer) => request("/transfers", jsonBody("POST", transfer)),
  };
}
