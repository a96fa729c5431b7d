import { skipToken, useQuery } from "@tanstack/react-query";
import type { Workbench } from "#lib/client/source.ts";
import { useSource } from "./source.tsx";

export function useViewerQuery() {
  const { workbench } = useSource();
  return useQuery({
    queryKey: ["viewer"],
    queryFn: workbench ? () => workbench.getViewer() : skipToken,
  });
}

/** The workbench, once it is known that the viewer may import and run models. */
export function useOwnersWorkbench(): Workbench | null {
  const { workbench } = useSource();
  return useViewerQuery().data?.isOwner ? workbench : null;
}
