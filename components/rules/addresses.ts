import { useKeepingArchived } from "#components/manage/show-archived.tsx";
import { withParams } from "#components/providers/navigation.tsx";

/** The set that is open stays open. */
export function rulesHref(
  view: { group?: string; try?: string },
  set: string | null = null,
): string {
  return withParams("/rules", new URLSearchParams(set === null ? view : { ...view, set }));
}

/** For links within the library, which goes on counting the same runs. */
export function useRulesHref(): typeof rulesHref {
  const keepingArchived = useKeepingArchived();
  return (view, set) => keepingArchived(rulesHref(view, set));
}
