import { Link } from "#components/providers/navigation.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import type { Run } from "#lib/schema/run.ts";
import { comparisonOf } from "./addresses.ts";
import { useTicked } from "./use-ticked.ts";

/** With too few ticked, the runs are chosen on the next screen. */
export function CompareButton({ runs }: { runs: Run[] }) {
  const [ticked] = useTicked(runs);
  return (
    <Link href={comparisonOf(ticked.map((run) => run.id))} className={buttonClass()}>
      {ticked.length > 1 ? `Compare ${ticked.length} runs` : "Compare"}
    </Link>
  );
}
