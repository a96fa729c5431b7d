import { skipToken, useQuery } from "@tanstack/react-query";
import { Link } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import type { Run } from "#lib/schema/run.ts";
import { trainingPage } from "./addresses.ts";

/** Leads from a run to the training that made it or its model, or to its own curves. */
export function TrainingLink({ run }: { run: Run }) {
  const { workbench } = useSource();
  const { data } = useQuery({
    queryKey: ["watched"],
    queryFn: workbench
      ? () => Promise.all([workbench.listTrainings(), workbench.listTrainingLogs()])
      : skipToken,
  });
  const ids = [run.id, run.settings?.facts?.trained?.training];
  const watched = data?.flat().find(({ id }) => ids.includes(id));
  if (!watched) return null;
  return (
    <Link href={trainingPage(watched.id)} className={buttonClass()}>
      See the training
    </Link>
  );
}
