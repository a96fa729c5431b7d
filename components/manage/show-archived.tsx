import { useParam, withParams } from "#components/providers/navigation.tsx";
import { splitAddress } from "#components/ui/use-eager-address.ts";
import { WITH_ARCHIVED } from "#lib/query/traces/filter.ts";
import { formatCount } from "#lib/text/wording.ts";

export function useShowsArchived(): boolean {
  return useParam(WITH_ARCHIVED)[0] === "true";
}

/** Carries "Show archived" over to an address on the same screen. */
export function useKeepingArchived(): (href: string) => string {
  const isShown = useShowsArchived();
  return (href) => {
    if (!isShown) return href;
    const { pathname, params } = splitAddress(href);
    params.set(WITH_ARCHIVED, "true");
    return withParams(pathname, params);
  };
}

/** Absent while nothing is archived. */
export function ShowArchived({ among }: { among: { archived: boolean }[] }) {
  const isShown = useShowsArchived();
  const [, setShown] = useParam(WITH_ARCHIVED);
  const count = among.filter(({ archived }) => archived).length;
  if (count === 0) return null;
  return (
    <label className="flex h-8 w-fit shrink-0 cursor-pointer items-center gap-2 whitespace-nowrap text-muted">
      <input
        type="checkbox"
        checked={isShown}
        onChange={() => setShown(isShown ? null : "true")}
        className="size-4 accent-accent"
      />
      Show archived ({formatCount(count)})
    </label>
  );
}

export function ArchivedTag() {
  return (
    <span className="shrink-0 rounded border px-1.5 font-normal font-sans text-muted text-xs">
      archived
    </span>
  );
}
