import { Link, useNavigation, withParams } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { useRevealed } from "#components/trace/revealed.ts";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { ONLY_PARAM, withOnlyRuns } from "#lib/query/only-runs.ts";

/** For somebody who has left a tour at a stop that hides runs. */
export function OnlyNote() {
  const { pathname, params } = useNavigation();
  const { site } = useSource();
  const isOnStage = useRevealed() !== null;
  if (site || isOnStage || !params.has(ONLY_PARAM)) return null;
  return (
    <Notice>
      Only the runs that were chosen for a talk are shown.{" "}
      <Link href={withOnlyRuns(withParams(pathname, params), [])} className={LINK_CLASS}>
        Show all runs
      </Link>
    </Notice>
  );
}
