import { Link } from "#components/providers/navigation.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import type { Run } from "#lib/schema/run.ts";
import { trainingPage } from "./addresses.ts";
import { useSteadyQuery } from "./use-training.ts";

/** Leads from a run to the training that made it or its model, or to its own curves. */
export function TrainingLink({ run }: { run: Run }) {
  const { data } = useSteadyQuery(["watched"], (workbench) =>
    Promise.all([workbench.listTrainings(), workbench.listTrainingLogs()]),
  );
  const ids = [run.id, run.settings?.facts?.trained?.training];
  const watched = data?.flat().find(({ id }) => ids.includes(id));
  if (!watched) return null;
  return (
    <Link href={trainingPage(watched.id)} className={buttonClass()}>
      See the training
    </Link>
  );
}
