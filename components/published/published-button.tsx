import { useQueryClient } from "@tanstack/react-query";
import { useNavigation, useParam } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Published } from "#lib/schema/files/published.ts";
import { FEATURED_ID, PUBLISHED_PARAM, pageOfPublished } from "./addresses.ts";
import { PublishedEntry } from "./published-entry.tsx";
import { PublishedList } from "./published-list.tsx";
import { isFetching, usePublished } from "./use-published.ts";

interface PublishedButtonProps {
  /** For a row of buttons that would not fit a phone. */
  isWideOnly?: boolean;
}

/** It outlives its dialog, so that closing the dialog does not lose sight of a download. */
function Fetcher({ workbench, isWideOnly }: PublishedButtonProps & { workbench: Workbench }) {
  const { navigate } = useNavigation();
  const queryClient = useQueryClient();
  const [openId, open] = useParam(PUBLISHED_PARAM);
  const query = usePublished(workbench, showEnding);
  const entries = query.data ?? [];
  const current = entries.find(({ id }) => id === openId) ?? entries[0];
  const underWay = entries.find(isFetching);

  async function showEnding(entry: Published): Promise<void> {
    await queryClient.invalidateQueries();
    const isReadingAnother = openId !== null && openId !== entry.id;
    if (isReadingAnother) return;
    const page = pageOfPublished(entry);
    if (entry.job?.status === "done" && page) navigate(page, { replace: openId !== null });
    if (entry.job?.status === "failed") open(entry.id);
  }

  return (
    <>
      <Button
        className={isWideOnly && !underWay ? "max-sm:hidden" : undefined}
        onClick={() => open(underWay?.id ?? FEATURED_ID)}
      >
        {underWay ? "Getting published data…" : "Get published data"}
      </Button>
      {openId !== null && (
        <Dialog
          wide
          title="Get published data"
          description="Data keeps its authors’ terms. Read the licence itself before you rely on this summary."
          onClose={() => open(null)}
        >
          {current && (
            <div className="grid items-start gap-4 sm:grid-cols-[16rem_minmax(0,1fr)] sm:gap-6">
              <PublishedList entries={entries} current={current} onChoose={open} />
              <div className="flex flex-col gap-3">
                <PublishedEntry key={current.id} workbench={workbench} entry={current} />
                {query.isError && <Problem>{query.error.message}</Problem>}
              </div>
            </div>
          )}
          {!current && query.isError && <ErrorState error={query.error} onRetry={query.refetch} />}
          {query.isPending && <LoadingState what="the list" />}
        </Dialog>
      )}
    </>
  );
}

/** Shown to the owner only. */
export function PublishedButton(props: PublishedButtonProps) {
  const workbench = useOwnersWorkbench();
  return workbench && <Fetcher {...props} workbench={workbench} />;
}
