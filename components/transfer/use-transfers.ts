import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSource } from "#components/providers/source.tsx";
import { isUnderWay, usePolledList } from "#components/runs/use-polled-list.ts";
import type { Transfer, TransferResults } from "#lib/schema/rules/transfer.ts";

/** Gains go over every trace, and the model needs the processor. */
const RESULTS_POLL_MS = 5000;

export function useTransfers(): UseQueryResult<Transfer[]> {
  const { workbench } = useSource();
  return usePolledList("transfers", workbench ? () => workbench.listTransfers() : skipToken);
}

export function useTransferResults(
  transfer: Pick<Transfer, "id" | "job">,
): UseQueryResult<TransferResults> {
  const { figures } = useSource();
  return useQuery({
    // A reply from before the end must not stand for the finished experiment.
    queryKey: ["transfer", transfer.id, isUnderWay(transfer)],
    queryFn: () => figures.getTransfer(transfer.id),
    refetchInterval: isUnderWay(transfer) ? RESULTS_POLL_MS : false,
  });
}
