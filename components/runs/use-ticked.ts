import { useNavigation, withParams } from "#components/providers/navigation.tsx";
import { splitAddress, useEagerAddress } from "#components/ui/use-eager-address.ts";
import type { Run } from "#lib/schema/run.ts";

interface Ticks {
  ticked: Run[];
  toggle: (run: Run) => void;
  clear: () => void;
}

/** The runs that are ticked in the table, in the order of ticking. They live in the address. */
export function useTicked(runs: Run[]): Ticks {
  const { pathname, params } = useNavigation();
  const [address, replace] = useEagerAddress(withParams(pathname, params));
  const next = splitAddress(address).params;
  const ids = [...new Set(next.getAll("run"))];

  function toggle({ id }: Run): void {
    if (ids.includes(id)) next.delete("run", id);
    else next.append("run", id);
    replace(withParams(pathname, next));
  }

  function clear(): void {
    next.delete("run");
    replace(withParams(pathname, next));
  }

  const ticked = ids.flatMap((id) => runs.find((run) => run.id === id) ?? []);
  return { ticked, toggle, clear };
}
